/* A table of Fields describes a struct once. The same table then writes, reads and validates it as bits
 * (field_bits.h) and as text (field_text.h). A table ends with a nameless row. */
#pragma once

#include "base/fixed.h"

typedef enum FieldKind {
    FIELD_INT,   /* an integer, enum or bool of up to 32 bits, from `low` to `high` */
    FIELD_WIDE,  /* a uint64_t */
    FIELD_TEXT,  /* a char array that holds UTF-8 and a NUL */
    FIELD_GROUP, /* a struct, described by `members` */
} FieldKind;

/* The name of one value of an enum. */
typedef const char *ChoiceName(int value);

typedef struct Field Field;
struct Field {
    const char *name;
    FieldKind kind;
    uint32_t offset, size; /* of the member, or of one element of it */
    int64_t low, high;
    const Field *members;

    /* Arrays have a capacity. A list is an array of which an int32_t at `count_offset` says how much is in use. */
    int32_t capacity;
    uint32_t count_offset;
    bool is_list;

    /* For text. */
    int32_t scale; /* what is stored for 1, such as FIXED_ONE or TICKS_PER_SECOND; 0 for a whole number */
    ChoiceName *choice_name;
    ChoiceName *index_name; /* of an array's elements, where they stand for things that have names */
    const char *initial;
    const char *about;

    /* For deltas. */
    bool is_busy;        /* changes often, so it is sent as a difference */
    int32_t change_bits; /* the usual size of that difference */
};

#define MEMBER_SIZE(Type, member) sizeof(((Type *)0)->member)

/* The parts of a row: `{AT(Join, room), .kind = FIELD_TEXT}`. */
#define AT(Type, member) NAMED(#member, Type, member)
#define NAMED(key, Type, member) .name = (key), .offset = offsetof(Type, member), .size = MEMBER_SIZE(Type, member)
#define ARRAY_AT(Type, member)                                                                                         \
    .name = #member, .offset = offsetof(Type, member), .size = MEMBER_SIZE(Type, member[0]),                           \
    .capacity = (int32_t)(MEMBER_SIZE(Type, member) / MEMBER_SIZE(Type, member[0]))
#define LIST_AT(Type, member, count) ARRAY_AT(Type, member), .is_list = true, .count_offset = offsetof(Type, count)
#define RANGE(from, to) .low = (int64_t)(from), .high = (int64_t)(to)
#define FLAG RANGE(0, 1), .choice_name = flag_name
#define CHOICE(count, namer) RANGE(0, (count)-1), .choice_name = (namer)
#define DECIMAL(from, to) RANGE(FIXED(from), FIXED(to)), .scale = FIXED_ONE
#define SECONDS(from, to)                                                                                              \
    RANGE((int64_t)(from)*TICKS_PER_SECOND, (int64_t)(to)*TICKS_PER_SECOND), .scale = TICKS_PER_SECOND
#define TEXT .kind = FIELD_TEXT
#define WIDE .kind = FIELD_WIDE
#define GROUP(table) .kind = FIELD_GROUP, .members = (table)

// clang-format off
/* A table, written in place. */
#define TABLE(...) (const Field[]){__VA_ARGS__, {0}}
#define EMPTY_TABLE (const Field[]){{0}}
// clang-format on

const char *flag_name(int value);

/* The value whose name this is exactly, or NONE. */
int field_find_choice(const Field *field, const char *name);

/* Read and write the FIELD_INT that is stored at `place`. */
static inline int64_t field_load(const Field *field, const void *place)
{
    bool is_signed = field->low < 0;
    if (field->size == sizeof(uint8_t))
        return is_signed ? *(const int8_t *)place : *(const uint8_t *)place;
    if (field->size == sizeof(int16_t))
        return *(const int16_t *)place;
    if (field->high > INT32_MAX)
        return *(const uint32_t *)place;
    return *(const int32_t *)place;
}

static inline void field_store(const Field *field, void *place, int64_t value)
{
    if (field->size == sizeof(uint8_t))
        *(uint8_t *)place = (uint8_t)value;
    else if (field->size == sizeof(int16_t))
        *(int16_t *)place = (int16_t)value;
    else
        *(uint32_t *)place = (uint32_t)value;
}

/* Whether two structs hold the same values, whatever lies in their padding. */
bool fields_equal(const Field *fields, const void *a, const void *b);

/* How many elements of the field are in use: 1 unless it is an array. */
int32_t field_count(const Field *field, const void *object);

/* field_load and field_store, given the struct that holds it. */
static inline int64_t field_get(const Field *field, const void *object)
{
    return field_load(field, (const uint8_t *)object + field->offset);
}

static inline void field_set(const Field *field, void *object, int64_t value)
{
    field_store(field, (uint8_t *)object + field->offset, value);
}
