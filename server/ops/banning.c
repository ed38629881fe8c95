#include "ops/banning.h"

#include "base/memory.h"
#include "base/text.h"
#include "server/admin.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct BanJob {
    Job job;
    Daemon *daemon;
    Call *call;
    char data_dir[MAX_PATH_LENGTH];
    Ban ban;
    bool is_lifting;

    BanFile file;
    bool is_read, is_changed, is_written;
    Error error;
} BanJob;

int banning_apply(Daemon *daemon, BanFile *file, Call *call)
{
    for (int i = 0; i < file->problem_count; i++) {
        SERVER_LOG(daemon->server, "bad_ban", LOG_TEXT("error", file->problems[i].message));
        call_warn(call, file->problems[i].message);
    }
    return admin_set_bans(daemon->server, &file->bans);
}

void banning_load(Daemon *daemon)
{
    BanFile file;
    Error error;
    if (ban_file_read(&file, daemon->config.settings.data_dir, &error)) {
        banning_apply(daemon, &file, NULL);
    } else {
        /* One that only has the wrong owner is not damaged. */
        if (access(file.path, R_OK) == 0)
            file_set_aside(file.path, &error);
        server_complain(daemon->server, &error);
    }
    ban_file_destroy(&file);
}

static void edit_file(Job *job)
{
    BanJob *edit = (BanJob *)job;
    edit->is_read = ban_file_read(&edit->file, edit->data_dir, &edit->error);
    edit->is_changed = edit->is_read && (edit->is_lifting ? ban_file_remove(&edit->file, edit->ban.range)
                                                          : ban_file_add(&edit->file, &edit->ban));
    edit->is_written = edit->is_changed && ban_file_write(&edit->file, &edit->error);
}

static void answer_lifting(BanJob *edit)
{
    AddressText range = host_range_text(edit->ban.range);
    const Ban *wider = bans_find(&edit->daemon->server->bans, edit->ban.range.host);
    char rest[64] = "";
    if (wider)
        TEXT_FORMAT(rest, "; the ban on %s stands", host_range_text(wider->range).text);
    if (edit->is_changed) {
        call_answer(edit->call, json_sprintf("Unbanned %s%s.", range.text, rest));
    } else {
        error_set(&edit->error, "there is no ban on just %s%s", range.text, rest);
        call_fail(edit->call, &edit->error);
    }
}

static void finish_edit(Job *job)
{
    BanJob *edit = (BanJob *)job;
    Server *server = edit->daemon->server;
    AddressText range = host_range_text(edit->ban.range);
    if (edit->is_changed)
        SERVER_LOG(server, edit->is_lifting ? "unbanned" : "banned", LOG_TEXT("address", range.text),
                   LOG_TEXT("note", edit->ban.note));
    int closed = edit->is_read ? banning_apply(edit->daemon, &edit->file, edit->call) : 0;

    if (!edit->is_read || edit->is_changed != edit->is_written) {
        server_complain(server, &edit->error);
        error_locate(&edit->error,
                     edit->is_read ? "this holds only until the ban file is next read" : "nothing changed");
        call_fail(edit->call, &edit->error);
    } else if (edit->is_lifting) {
        answer_lifting(edit);
    } else {
        call_answer(edit->call,
                    json_sprintf("%s %s. Connections closed: %d.",
                                 edit->is_changed ? "Banned" : "There is already a ban on", range.text, closed));
    }
    ban_file_destroy(&edit->file);
    free(edit);
}

static void submit(BanJob wanted)
{
    BanJob *edit = NEW(BanJob);
    *edit = wanted;
    edit->job = (Job){edit_file, finish_edit};
    TEXT_COPY(edit->data_dir, edit->daemon->config.settings.data_dir);
    worker_submit(edit->daemon->errands, &edit->job);
}

void banning_add(Daemon *daemon, Call *call, const Ban *ban)
{
    submit((BanJob){.daemon = daemon, .call = call, .ban = *ban});
}

void banning_lift(Daemon *daemon, Call *call, HostRange range)
{
    submit((BanJob){.daemon = daemon, .call = call, .ban = {range}, .is_lifting = true});
}
