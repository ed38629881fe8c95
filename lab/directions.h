/* The statements of a scenario script that change the stage. Each returns false, with the statement's error set, if it
 * cannot be carried out. */
#pragma once

#include "lab/stage.h"
#include "lab/statement.h"

bool direct_world(Stage *stage, Statement *statement);
bool direct_set(Stage *stage, Statement *statement);
bool direct_fill(Stage *stage, Statement *statement);
bool direct_erase(Stage *stage, Statement *statement);
bool direct_gate(Stage *stage, Statement *statement);
bool direct_unit(Stage *stage, Statement *statement);
bool direct_ball(Stage *stage, Statement *statement);
bool direct_mode(Stage *stage, Statement *statement);
bool direct_push(Stage *stage, Statement *statement);
bool direct_hold(Stage *stage, Statement *statement);
bool direct_blast(Stage *stage, Statement *statement);
bool direct_fire(Stage *stage, Statement *statement);
bool direct_run(Stage *stage, Statement *statement);
bool direct_place(Stage *stage, Statement *statement);
bool direct_track(Stage *stage, Statement *statement);
bool direct_water(Stage *stage, Statement *statement);
