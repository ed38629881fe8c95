#include "stored/input_log.h"

#include "base/field_bits.h"

static uint32_t digest_of(const World *world)
{
    uint64_t digest = world->random.state + (uint64_t)world->body_claims;
    FOR_EACH_UNIT (unit, world)
        digest = random_mix(digest + (uint64_t)unit->health) ^ (uint64_t)unit->motion.position.x << 32 ^
                 (uint32_t)unit->motion.position.y;
    return (uint32_t)random_mix(digest);
}

static BitWriter writer_of(InputLog *log)
{
    return (BitWriter){log->bits, sizeof log->bits, log->position};
}

void input_log_add_team(InputLog *log, int alliance)
{
    BitWriter writer = writer_of(log);
    bits_write(&writer, 1, 1);
    bits_write_ranged(&writer, alliance, 0, MAX_TEAMS - 1);
    log->position = writer.position;
}

void input_log_add_tick(InputLog *log, const Inputs *inputs, int team_count)
{
    BitWriter writer = writer_of(log);
    bits_write(&writer, 0, 1);
    for (int team = 0; team < team_count; team++) {
        fields_write_delta(INPUT_FIELDS, &inputs->teams[team], &log->last.teams[team], &writer);
        log->last.teams[team] = inputs->teams[team];
    }
    log->position = writer.position;
    log->ticks++;
}

void input_log_close(InputLog *log, char kind, const Match *match, Buffer *out)
{
    BitWriter writer = writer_of(log);
    int tick = match->world.tick;
    bits_write(&writer, digest_of(&match->world), 32);
    if (log->ticks)
        record_add(out, (FileRecord){kind, tick - log->ticks + 1, tick, log->ticks, bits_written(&writer)});
    log->ticks = 0;
    log->position = 0;
    log->last = (Inputs){0};
}

bool input_log_play(const FileRecord *batch, Match *match, Map *map, Events *events)
{
    BitReader reader = {batch->body};
    Inputs inputs = {0};
    if (batch->first_tick != match->world.tick + 1 || batch->count > MAX_LOGGED_TICKS)
        return false;
    for (int tick = 0; tick < batch->count; tick++) {
        events->count = 0;
        for (int tries = 0; bits_read(&reader, 1) && tries < MAX_TEAMS; tries++)
            match_add_team(match, map, (int)bits_read_ranged(&reader, 0, MAX_TEAMS - 1), events);
        for (int team = 0; team < match->world.team_count; team++)
            fields_read_delta(INPUT_FIELDS, &inputs.teams[team], &reader);
        if (reader.failed)
            return false;
        match_step(match, map, &inputs, events);
    }
    return bits_read(&reader, 32) == digest_of(&match->world) && !reader.failed;
}
