/* One line of a scenario script, read a word at a time. The first fault is kept, and reading goes on harmlessly after
 * it, so that a statement checks once, before it acts. */
#pragma once

#include "base/error.h"
#include "base/geometry.h"

typedef struct Statement {
    char *rest;
    bool has_failed;
    Error *error;
} Statement;

bool statement_has_more(Statement *statement);

/* `what` names the missing word in the error. */
const char *statement_word(Statement *statement, const char *what);
double statement_number(Statement *statement, const char *what, double low, double high);
int statement_int(Statement *statement, const char *what, int low, int high);
Fixed statement_fixed(Statement *statement, const char *what, double low, double high);
Angle statement_angle(Statement *statement, const char *what);
Point statement_point(Statement *statement, int limit);

/* The index of the word among the `count` names. */
int statement_choice(Statement *statement, const char *what, const char *(*name_of)(int), int count);

/* Returns whether all was well and nothing is left over. */
bool statement_end(Statement *statement);
