/* `craterfall-server ctl`: gives a running server one order, and prints its answer. */
#pragma once

int ctl_main(int argc, char **argv);
