/* What clients say. Three of them speak to a real server, while an honest spectator must never be sent nonsense. */
#include "base/field_bits.h"
#include "base/text.h"
#include "harness/sample.h"
#include "harness/script.h"
#include "harness/target.h"
#include "harness/workout.h"
#include "proto/keyframe.h"
#include "server/admission.h"
#include "support/rogue.h"

enum {
    LONGEST_MS = 2500
};

static void add_request(Buffer *script, int speaker, RequestKind kind, int target, int value)
{
    script_add(script, speaker, &(Message){MESSAGE_REQUEST, .request = {kind, target, value}}, PAUSE_STEP);
}

static void add_upload(Buffer *script, const char *preset_name)
{
    Setup setup = {lively_rules(preset_name), "small", .art_bytes = 8, .takes_late_teams = true};
    Map map = small_map();
    Buffer upload = {0};
    keyframe_pack(&setup.rules, &map, &upload);
    pad_to(&upload, upload.size + (size_t)setup.art_bytes);
    setup.upload_bytes = (int32_t)upload.size;
    script_add(script, 0, &(Message){MESSAGE_SETUP, .setup = setup}, PAUSE_NONE);
    for (size_t at = 0; at < upload.size; at += CHUNK_BYTES)
        script_add(script, 0,
                   &(Message){MESSAGE_CHUNK, .chunk = {setup.upload_bytes, at == 0},
                              .tail = {upload.data + at, min_size(CHUNK_BYTES, upload.size - at)}},
                   PAUSE_STEP);
    buffer_destroy(&upload);
    map_destroy(&map);
}

static void add_inputs(Buffer *script, int epoch)
{
    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    Input inputs[] = {{0}, {BUTTON_FIRE, 1, DEGREES(30), .target = {200, 100}}, {BUTTON_LEFT | BUTTON_JUMP}};
    for (int i = 1; i < COUNT_OF(inputs); i++)
        fields_write_delta(INPUT_FIELDS, &inputs[i], &inputs[i - 1], &writer);
    script_add(script, 0, &(Message){MESSAGE_INPUTS, .inputs = {epoch, 1, 1, 9, 2}, .tail = bits_written(&writer)},
               PAUSE_SNAPSHOT);
}

static void add_join(Buffer *script, int speaker)
{
    script_add(script, speaker, &(Message){MESSAGE_JOIN, .join = {"Ann", "test", .look = {"Reds"}}}, PAUSE_STEP);
}

static void add_lobby(Buffer *script, const char *preset_name)
{
    add_join(script, 0);
    add_upload(script, preset_name);
    add_join(script, 1);
    script_add(script, 1, &(Message){MESSAGE_LOOK, .look = {1, {"Blues", {"Bo"}, 3, 4}}}, PAUSE_NONE);
    add_request(script, 0, REQUEST_ADD_BOT, NONE, BOT_EASY);
    add_request(script, 0, REQUEST_ADD_OWN_TEAM, NONE, 0);
    add_request(script, 0, REQUEST_BOT_LEVEL, 2, BOT_HARD);
    add_request(script, 1, REQUEST_ALLIANCE, 1, 0);
    add_request(script, 0, REQUEST_REMOVE_TEAM, 3, 0);
    add_request(script, 1, REQUEST_READY, NONE, 1);
    add_request(script, 0, REQUEST_START, NONE, 0);
}

void target_make_seeds(Sow *sow)
{
    const char *name = NULL;
    for (int i = 0; sample_preset(i, &name); i++) {
        Buffer script = {0};
        add_lobby(&script, name);
        for (int epoch = 1; epoch <= 3; epoch++)
            add_inputs(&script, epoch);
        add_join(&script, 2);
        add_request(&script, 2, REQUEST_WATCH, NONE, 0);
        add_request(&script, 2, REQUEST_ART, NONE, 0);
        script_add(&script, 1, &(Message){MESSAGE_CHAT, .chat = {0, true, "hello"}}, PAUSE_NONE);
        script_add(&script, 1, &(Message){.kind = MESSAGE_REPAIR}, PAUSE_SNAPSHOT);
        add_request(&script, 0, REQUEST_CALL_VOTE, 3, i % 2 ? VOTE_KICK : VOTE_RESTART);
        add_request(&script, 1, REQUEST_VOTE, NONE, 1);
        add_request(&script, 2, REQUEST_PLAY, NONE, 0);
        script_add(&script, 0, &(Message){MESSAGE_PASSWORD, .password = {{{1}}}}, PAUSE_NONE);
        add_request(&script, 0, REQUEST_LOBBY, NONE, 0);
        sow_buffer(sow, &script);
    }
}

/* One who was closed comes again, and an empty line leaves. A join whose token is set gets the speaker's real one. */
static void speak(Sandbox *sandbox, Rogue **rogue, Key *token, const Line *line)
{
    if (*rogue && (*rogue)->heard[MESSAGE_JOINED])
        *token = (*rogue)->last[MESSAGE_JOINED].joined.token;
    if (*rogue && (!(*rogue)->dial.peer || !line->bytes.size)) {
        rogue_destroy(*rogue);
        *rogue = NULL;
    }
    if (!line->bytes.size)
        return;
    *rogue = *rogue ? *rogue : rogue_connect(sandbox, NULL);
    Message message;
    if (message_read(&message, line->bytes, SIDE_CLIENT) && message.kind == MESSAGE_JOIN) {
        message.join.token = key_is_set(&message.join.token) ? *token : (Key){0};
        rogue_send(*rogue, &message);
    } else {
        line_send(line, SIDE_CLIENT, (*rogue)->dial.connection, (*rogue)->dial.peer);
    }
    link_flush((*rogue)->dial.link, sandbox->now);
    rogue_run(*rogue, line->pause_ms);
}

static Sandbox *start_server(void)
{
    Sandbox *sandbox = sandbox_prepare();
    sandbox->config.policy.max_per_address = 200;
    sandbox->config.policy.rules.units = 1;
    sandbox->config.policy.rules.mines = sandbox->config.policy.rules.barrels = 0;
    TEXT_COPY(sandbox->config.policy.rules.map, "island:1024x512");
    sandbox_start(sandbox);
    return sandbox;
}

bool target_take(Bytes input)
{
    Sandbox *sandbox = start_server();
    Rogue *rogues[SCRIPT_SPEAKERS] = {0};
    Key tokens[SCRIPT_SPEAKERS] = {0};
    const Client *spectator = NULL;
    for (Millis end = sandbox->now + LONGEST_MS; input.size && sandbox->now < end;) {
        Line line = script_next(&input);
        speak(sandbox, &rogues[line.speaker], &tokens[line.speaker], &line);
        if (!spectator && server_find_room(sandbox->server, "test"))
            spectator = sandbox_add(sandbox, (ClientConfig){.room = "test", .is_watching = true}, NULL)->client;
    }
    sandbox_run(sandbox, 60);
    assert_true(!spectator || (spectator->farewell != FAREWELL_MALFORMED && spectator->mirror.counts.repairs == 0));
    bool has_played = sandbox->server->counts.matches > 0 && !sandbox->server->counts.farewells[FAREWELL_MALFORMED];
    for (int i = 0; i < SCRIPT_SPEAKERS; i++)
        if (rogues[i])
            rogue_destroy(rogues[i]);
    sandbox_destroy(sandbox);
    return has_played;
}
