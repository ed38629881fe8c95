#include "ops/reload.h"

#include "base/memory.h"
#include "base/text.h"
#include "ops/banning.h"
#include "server/admin.h"

#include <stdlib.h>
#include <string.h>

typedef struct ReloadJob {
    Job job;
    Daemon *daemon;
    Call *call;
    const Flags *flags;
    KeyPair keys;
    char data_dir[MAX_PATH_LENGTH];

    Config config;
    BanFile bans;
    bool is_read;
    Error error;
} ReloadJob;

/* Names of settings, with commas between. */
typedef struct Changes {
    char made[400], waiting[400];
} Changes;

static void read_files(Job *job)
{
    ReloadJob *reload = (ReloadJob *)job;
    reload->is_read = config_load(&reload->config, reload->flags, &reload->error) &&
                      ban_file_read(&reload->bans, reload->data_dir, &reload->error);
    reload->config.server.keys = reload->keys;
    if (reload->is_read)
        config_digest_password(&reload->config);
}

static bool needs_restart(const Daemon *daemon, const Field *field, const Settings *wanted)
{
    switch (field->offset) {
    case offsetof(Settings, bind):
    case offsetof(Settings, port):
    case offsetof(Settings, http):
    case offsetof(Settings, data_dir):
        return true;
    case offsetof(Settings, max_players):
        return wanted->max_players > daemon->server->config.reserved_players;
    default:
        return false;
    }
}

static void take_settings(Daemon *daemon, const Settings *wanted, Changes *changes)
{
    Settings *settings = &daemon->config.settings;
    for (const Field *field = SETTING_FIELDS; field->name; field++) {
        if (fields_equal(TABLE(*field), settings, wanted))
            continue;
        bool must_wait = needs_restart(daemon, field, wanted);
        char *names = must_wait ? changes->waiting : changes->made;
        text_append(names, sizeof changes->made, "%s%s", *names ? ", " : "", field->name);
        if (!must_wait)
            memcpy((char *)settings + field->offset, (const char *)wanted + field->offset, field->size);
    }
}

static void apply(ReloadJob *reload)
{
    Daemon *daemon = reload->daemon;
    Changes changes = {0};
    take_settings(daemon, &reload->config.settings, &changes);
    daemon->config.server.policy = reload->config.server.policy;
    daemon->config.server.policy.max_players = daemon->config.settings.max_players;
    admin_set_policy(daemon->server, &daemon->config.server.policy);
    banning_apply(daemon, &reload->bans, reload->call);

    int bans = bans_count(&daemon->server->bans);
    SERVER_LOG(daemon->server, "reloaded", LOG_TEXT("changed", changes.made),
               LOG_TEXT("needs_restart", changes.waiting), LOG_NUMBER("bans", bans));
    call_answer(reload->call, json_sprintf("Reloaded. Changed: %s. Needs a restart: %s. Bans: %d.",
                                           *changes.made ? changes.made : "no setting",
                                           *changes.waiting ? changes.waiting : "nothing", bans));
}

static void finish(Job *job)
{
    ReloadJob *reload = (ReloadJob *)job;
    if (reload->is_read) {
        apply(reload);
    } else {
        SERVER_LOG(reload->daemon->server, "reload_failed", LOG_TEXT("error", reload->error.message));
        error_locate(&reload->error, "the old settings stay");
        call_fail(reload->call, &reload->error);
    }
    ban_file_destroy(&reload->bans);
    free(reload);
}

void reload_begin(Daemon *daemon, Call *call)
{
    ReloadJob *reload = NEW(ReloadJob);
    *reload = (ReloadJob){{read_files, finish}, daemon, call, daemon->flags, daemon->config.server.keys};
    TEXT_COPY(reload->data_dir, daemon->config.settings.data_dir);
    worker_submit(daemon->errands, &reload->job);
}
