/* The lab's commands. Each takes the arguments after its name, and returns the status to exit with. */
#pragma once

#include "base/options.h"
#include "core/game_plan.h"

#include <jansson.h>

int lab_scenario(int argc, char **argv);
int lab_match(int argc, char **argv);
int lab_swarm(int argc, char **argv);
int lab_sim(int argc, char **argv);
int lab_map(int argc, char **argv);
int lab_replay(int argc, char **argv);
int lab_bench(int argc, char **argv);
int lab_manual(int argc, char **argv);

/* Prints the object as one line, and frees it. */
void lab_print(json_t *object);

json_t *json_hash(uint64_t hash);

/* Rounded to three decimals. */
json_t *json_figure(double value);

/* Fills in the options' initial values, then does as command_parse. */
int lab_parse(const Command *command, int argc, char **argv, void *options, Operands *operands);
