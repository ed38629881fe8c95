/* Structs as bits, by their Field tables. */
#pragma once

#include "base/bits.h"
#include "base/field.h"

void fields_write(const Field *fields, const void *object, BitWriter *writer);

/* Returns false if the bits run out or hold a value outside its range. Text comes back with its NUL and no other, but
 * is otherwise as the sender wrote it: clean it before showing it. */
bool fields_read(const Field *fields, void *object, BitReader *reader);

/* A struct of plain FIELD_INTs, as what differs from a base that the reader has too. */
void fields_write_delta(const Field *fields, const void *object, const void *base, BitWriter *writer);

/* `object` holds the base on entry. */
bool fields_read_delta(const Field *fields, void *object, BitReader *reader);

/* A hash of the values that does not depend on how the machine lays them out. */
uint64_t fields_hash(const Field *fields, const void *object, uint64_t seed);
