#include "proto/event_bits.h"

#include "base/field_bits.h"
#include "sim/world.h"

#define COORDINATE(member) AT(Event, member), RANGE(INT16_MIN, INT16_MAX)
#define AMOUNT(high) AT(Event, amount), RANGE(0, high)

// clang-format off
#define PLACE {COORDINATE(at.x)}, {COORDINATE(at.y)}
#define UNIT {AT(Event, unit), RANGE(0, MAX_UNITS - 1)}
#define ATTACKER {AT(Event, team), RANGE(NONE, MAX_TEAMS - 1)}
// clang-format on

typedef struct EventType {
    const char *name;
    const Field *fields;
} EventType;

static const EventType EVENT_TYPES[EVENT_KIND_COUNT] = {
    [EVENT_STAMP] = {"stamp", TABLE({AT(Event, stamp.action), RANGE(0, STAMP_ACTION_COUNT - 1)},
                                    {AT(Event, stamp.material), CHOICE(MATERIAL_COUNT, material_name)},
                                    {AT(Event, stamp.shape.kind), RANGE(0, SHAPE_KIND_COUNT - 1)},
                                    {COORDINATE(stamp.shape.from.x)}, {COORDINATE(stamp.shape.from.y)},
                                    {COORDINATE(stamp.shape.to.x)}, {COORDINATE(stamp.shape.to.y)},
                                    {AT(Event, stamp.shape.radius), RANGE(0, 1023)})},
    [EVENT_EXPLOSION] = {"explosion", TABLE(PLACE, {AMOUNT(255)})},
    [EVENT_FIRED] = {"fired", TABLE(PLACE, UNIT, {AMOUNT(1)}, {AT(Event, weapon), CHOICE(MAX_WEAPONS, weapon_key)})},
    [EVENT_TRACER] = {"tracer", TABLE(PLACE, {COORDINATE(to.x)}, {COORDINATE(to.y)}, {AMOUNT(TRACER_COUNT - 1)})},
    [EVENT_HURT] = {"hurt", TABLE(PLACE, UNIT, ATTACKER, {AMOUNT(MAX_HEALTH)})},
    [EVENT_DIED] = {"died", TABLE(PLACE, UNIT, ATTACKER, {AT(Event, cause), RANGE(0, CAUSE_COUNT - 1)})},
    [EVENT_SPLASH] = {"splash", TABLE(PLACE)},
    [EVENT_FIZZLE] = {"fizzle", TABLE(PLACE)},
    [EVENT_REFUSED] = {"refused", TABLE(PLACE, UNIT, {AT(Event, refusal), RANGE(0, REFUSAL_COUNT - 1)})},
    [EVENT_TURN] = {"turn", TABLE({AT(Event, team), RANGE(NONE, MAX_TEAMS - 1)}, {AMOUNT(1)})},
    [EVENT_PROGRESS] = {"progress", TABLE(PLACE, UNIT, {AMOUNT(1)})},
    [EVENT_GIFT] = {"gift", TABLE(PLACE, UNIT, {AMOUNT(127)}, {AT(Event, weapon), CHOICE(MAX_WEAPONS, weapon_key)})},
    [EVENT_FLYOVER] = {"flyover", TABLE(PLACE, {COORDINATE(to.x)})},
    [EVENT_TELEPORT] = {"teleport", TABLE(PLACE)},
};

const char *event_kind_name(int kind)
{
    return EVENT_TYPES[kind].name;
}

const Field *event_fields(EventKind kind)
{
    return EVENT_TYPES[kind].fields;
}

void event_write(const Event *event, BitWriter *writer)
{
    bits_write_ranged(writer, event->kind, 0, EVENT_KIND_COUNT - 1);
    fields_write(event_fields(event->kind), event, writer);
}

bool event_read(Event *event, BitReader *reader)
{
    *event = (Event){.kind = (EventKind)bits_read_ranged(reader, 0, EVENT_KIND_COUNT - 1)};
    return fields_read(event_fields(event->kind), event, reader);
}
