/* Brings saved matches back as rooms that wait for their players. */
#include "base/memory.h"
#include "base/text.h"
#include "files/folder.h"
#include "proto/keyframe.h"
#include "server/admission.h"
#include "server/keeping.h"
#include "server/room.h"
#include "stored/saved_match.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void report_damage(Server *server, const char *path, Error *error)
{
    file_set_aside(path, error);
    server_complain(server, error);
}

/* Without it the match can still be played out, and the room then goes on to its rules' own map. */
static Upload load_upload(Server *server, const char *stem, Setup *setup)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s" SAVED_MAP_ENDING, stem);
    Buffer bytes = {0};
    Map map;
    Error error;
    bool is_read = file_read(path, MAX_SAVED_BYTES, &bytes, &error) &&
                   (saved_map_read(&map, buffer_bytes(&bytes), &error) || error_locate(&error, "%s", path));
    buffer_destroy(&bytes);
    setup->upload_bytes = setup->art_bytes = 0;
    if (!is_read) {
        report_damage(server, path, &error);
        TEXT_COPY(setup->map, setup->rules.map);
        return (Upload){0};
    }
    keyframe_pack(&setup->rules, &map, &bytes);
    buffer_append(&bytes, map.art.data, map.art.size);
    setup->upload_bytes = (int32_t)bytes.size;
    setup->art_bytes = (int32_t)map.art.size;
    map_destroy(&map);
    return upload_split(&bytes, (size_t)setup->art_bytes);
}

/* 0 if the save does not tell. */
static uint32_t host_of(const AddressText *saved)
{
    HostRange range;
    return host_range_parse(saved->text, &range, &(uint16_t){0}) ? range.host : 0;
}

static void restore_members(Room *room, const SavedRoom *saved)
{
    Roster *roster = room_edit(room);
    *roster = saved->roster;
    roster->room.phase = ROOM_PLAYING;
    roster->room.vote = (Vote){0};
    room->password_digest = saved->password_digest;
    room->creator_host = host_of(&saved->creator_host);
    room->member_limit = saved->member_count;
    for (int member = 0; member < MAX_MEMBERS; member++) {
        MemberInfo *info = &roster->members[member];
        bool has_seat = roster_seat_of(roster, member) != NONE;
        if (has_seat)
            room->members[member] = (Member){.token_digest = saved->members[member].token_digest,
                                             .host = host_of(&saved->members[member].host),
                                             .wants_to_play = saved->members[member].wants_to_play,
                                             .is_expected = info->is_connected};
        else
            *info = (MemberInfo){0};
        info->is_connected = info->is_ready = false;
        roster->room.owner = roster->room.owner == member && !has_seat ? NONE : roster->room.owner;
    }
}

static void restore(Server *server, const char *stem, SavedMatch *saved)
{
    Room *room = room_create(server, saved->room.roster.room.name);
    restore_members(room, &saved->room);
    if (room->roster.setup.upload_bytes)
        room->upload = load_upload(server, stem, &room->roster.setup);
    room->roster.setup.art_bytes = room->upload.land ? room->roster.setup.art_bytes : 0;
    room->needs_load = false;
    room->deserted_ms = server->now;
    room->is_held = true;
    room->game = game_resume(saved->room.match_id, &saved->match, &saved->map);
    keeping_resume(room, stem, saved->room.replay);
    SERVER_LOG(server, "match_resumed", LOG_TEXT("room", room->roster.room.name),
               LOG_NUMBER("tick", saved->match.world.tick), LOG_NUMBER("ticks_missed", saved->ticks_missed));
}

/* Or the next match in a room of that name would replace it. */
static void set_map_aside(const char *stem)
{
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(path, "%s" SAVED_MAP_ENDING, stem);
    file_set_aside(path, &(Error){0});
}

static void resume(Server *server, const char *path)
{
    char stem[MAX_PATH_LENGTH];
    TEXT_FORMAT(stem, "%.*s", (int)(strlen(path) - strlen(SAVED_MATCH_ENDING)), path);
    SavedMatch *saved = NEW(SavedMatch);
    Buffer bytes = {0};
    Error error;
    bool is_read = file_read(path, MAX_SAVED_BYTES, &bytes, &error) &&
                   (saved_match_read(saved, buffer_bytes(&bytes), &error) || error_locate(&error, "%s", path));
    if (is_read && server_find_room(server, saved->room.roster.room.name))
        is_read = error_set(&error, "%s: another saved match has the same room", path);
    if (is_read && saved->is_damaged)
        error_set(&error, "%s: its end is damaged, so the match goes on from a little earlier", path);
    if (!is_read || saved->is_damaged)
        report_damage(server, path, &error);
    if (is_read)
        restore(server, stem, saved);
    else
        set_map_aside(stem);
    map_destroy(&saved->map);
    buffer_destroy(&bytes);
    free(saved);
}

int server_resume(Server *server, Millis now)
{
    server->now = now;
    const char *folder = server->config.matches_folder;
    FolderList drafts = folder_list(folder, DRAFT_ENDING);
    for (int i = 0; i < drafts.count; i++)
        unlink(drafts.entries[i].path);
    folder_list_destroy(&drafts);
    FolderList saves = folder_list(folder, SAVED_MATCH_ENDING);
    for (int i = 0; i < saves.count && server->room_count < MAX_LINK_PEERS; i++)
        resume(server, saves.entries[i].path);
    folder_list_destroy(&saves);
    return server->room_count;
}
