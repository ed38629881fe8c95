/* Structs as JSON, by their Field tables. All goes by name, enums and weapons too, so what is stored this way can be
 * read after the structs have changed. */
#pragma once

#include "base/error.h"
#include "base/field.h"

#include <jansson.h>

/* A new reference. */
json_t *fields_to_json(const Field *fields, const void *object);

/* What the JSON lacks is left as it is, and what the table lacks is passed over. Clean any text before showing it. */
bool fields_from_json(const Field *fields, void *object, const json_t *json, Error *error);
