/* `craterfall-server health`: asks for /healthz, for an image that has no other program to ask with. */
#pragma once

int health_main(int argc, char **argv);
