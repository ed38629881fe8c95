/* Structs as text that people type and read, by their Field tables: FIELD_INT and FIELD_TEXT only. */
#pragma once

#include "base/error.h"
#include "base/field.h"

/* NULL, with an error that suggests the nearest name, if the table has no such field. */
const Field *fields_find(const Field *fields, const char *name, Error *error);

/* The error says what is allowed. */
bool field_parse(const Field *field, void *object, const char *text, Error *error);

/* Finds the field and parses the text into it. The error names the field. */
bool fields_assign(const Field *fields, void *object, const char *name, const char *text, Error *error);

/* Gives each field that has an initial value that value. */
void fields_initialise(const Field *fields, void *object);

void field_format(const Field *field, const void *object, char *out, size_t size);

/* Such as "a whole number from 1 to 8" or "one of off, spot, beam". */
void field_describe_values(const Field *field, char *out, size_t size);
