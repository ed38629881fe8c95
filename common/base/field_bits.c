#include "base/field_bits.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void write_value(const Field *field, const uint8_t *place, BitWriter *writer)
{
    switch (field->kind) {
    case FIELD_INT:
        bits_write_ranged(writer, field_load(field, place), field->low, field->high);
        break;
    case FIELD_WIDE:
        bits_write(writer, (uint32_t) * (const uint64_t *)place, 32);
        bits_write(writer, (uint32_t)(*(const uint64_t *)place >> 32), 32);
        break;
    case FIELD_TEXT: {
        size_t length = strnlen((const char *)place, field->size - 1);
        bits_write_ranged(writer, (int64_t)length, 0, field->size - 1);
        for (size_t i = 0; i < length; i++)
            bits_write(writer, place[i], 8);
        break;
    }
    case FIELD_GROUP:
        fields_write(field->members, place, writer);
        break;
    }
}

static void read_value(const Field *field, uint8_t *place, BitReader *reader)
{
    switch (field->kind) {
    case FIELD_INT:
        field_store(field, place, bits_read_ranged(reader, field->low, field->high));
        break;
    case FIELD_WIDE:
        *(uint64_t *)place = bits_read(reader, 32);
        *(uint64_t *)place |= (uint64_t)bits_read(reader, 32) << 32;
        break;
    case FIELD_TEXT: {
        size_t length = (size_t)bits_read_ranged(reader, 0, field->size - 1);
        memset(place, 0, field->size);
        for (size_t i = 0; i < length; i++)
            place[i] = (uint8_t)bits_read(reader, 8);
        reader->failed |= strlen((const char *)place) != length;
        break;
    }
    case FIELD_GROUP:
        fields_read(field->members, place, reader);
        break;
    }
}

void fields_write(const Field *fields, const void *object, BitWriter *writer)
{
    const uint8_t *base = object;
    for (const Field *field = fields; field->name; field++) {
        int32_t count = field_count(field, object);
        if (field->is_list)
            bits_write_ranged(writer, count, 0, field->capacity);
        for (size_t i = 0; i < (size_t)count; i++)
            write_value(field, base + field->offset + i * field->size, writer);
    }
}

bool fields_read(const Field *fields, void *object, BitReader *reader)
{
    uint8_t *base = object;
    for (const Field *field = fields; field->name && !reader->failed; field++) {
        int32_t count = max_int(field->capacity, 1);
        if (field->is_list) {
            count = (int32_t)bits_read_ranged(reader, 0, field->capacity);
            *(int32_t *)(base + field->count_offset) = count;
        }
        for (size_t i = 0; i < (size_t)count; i++)
            read_value(field, base + field->offset + i * field->size, reader);
    }
    return !reader->failed;
}

static bool quiet_fields_differ(const Field *fields, const void *object, const void *base)
{
    for (const Field *field = fields; field->name; field++)
        if (!field->is_busy && field_get(field, object) != field_get(field, base))
            return true;
    return false;
}

/* One bit says whether any quiet field follows. Each field that may follow then has a bit of its own. */
void fields_write_delta(const Field *fields, const void *object, const void *base, BitWriter *writer)
{
    bool with_quiet = quiet_fields_differ(fields, object, base);
    bits_write(writer, with_quiet, 1);
    for (const Field *field = fields; field->name; field++) {
        if (!field->is_busy && !with_quiet)
            continue;
        int64_t value = clamp_int64(field_get(field, object), field->low, field->high);
        int64_t change = value - clamp_int64(field_get(field, base), field->low, field->high);
        bits_write(writer, change != 0, 1);
        if (change != 0 && field->is_busy) {
            bits_write(writer, change < 0, 1);
            bits_write_small(writer, (uint32_t)(llabs(change) - 1), field->change_bits);
        } else if (change != 0 && field->high - field->low > 1) {
            bits_write_ranged(writer, value, field->low, field->high);
        }
    }
}

bool fields_read_delta(const Field *fields, void *object, BitReader *reader)
{
    bool with_quiet = bits_read(reader, 1);
    for (const Field *field = fields; field->name; field++) {
        int64_t value = clamp_int64(field_get(field, object), field->low, field->high);
        bool changed = (field->is_busy || with_quiet) && bits_read(reader, 1);
        if (changed && field->is_busy) {
            int sign = bits_read(reader, 1) ? -1 : 1;
            value += sign * ((int64_t)bits_read_small(reader, field->change_bits) + 1);
        } else if (changed && field->high - field->low > 1) {
            value = bits_read_ranged(reader, field->low, field->high);
        } else if (changed) {
            value = field->low + field->high - value;
        }
        reader->failed |= value < field->low || value > field->high;
        field_set(field, object, clamp_int64(value, field->low, field->high));
    }
    return !reader->failed;
}

uint64_t fields_hash(const Field *fields, const void *object, uint64_t seed)
{
    /* Packed, a struct takes no more than it does in memory, but for the lengths of its texts. */
    size_t extent = 0;
    for (const Field *field = fields; field->name; field++)
        extent += (size_t)field->size * (size_t)max_int(field->capacity, 1) + sizeof(int32_t);

    BitWriter writer = {.data = memory_new(extent, 2), .capacity = extent * 2};
    fields_write(fields, object, &writer);
    Bytes bytes = bits_written(&writer);
    uint64_t hash = XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
    free(writer.data);
    return hash;
}
