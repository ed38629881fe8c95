#include "ops/ban_file.h"

#include "base/text.h"

#include <string.h>

#define SEPARATORS " \t,\"'"
#define COMMENT_MARKS "#;"

enum {
    MAX_LINE = 512
};

/* Returns what follows the word. */
static const char *next_word(const char *text, char word[MAX_LINE])
{
    text += strspn(text, SEPARATORS);
    size_t length = strcspn(text, SEPARATORS COMMENT_MARKS);
    text_format(word, MAX_LINE, "%.*s", (int)length, text);
    return text + length;
}

bool ban_note_names_hosts(const char *note)
{
    char word[MAX_LINE];
    HostRange range;
    for (note = next_word(note, word); *word; note = next_word(note, word))
        if (*word == '/' || host_range_parse(word + (*word == '-'), &range, &(uint16_t){0}))
            return true;
    return false;
}

/* Returns whether the line holds a ban. The problem is left empty if all of it was understood. */
static bool parse_line(const char *line, Ban *ban, Error *problem)
{
    char clean[MAX_LINE];
    char word[MAX_LINE];
    *problem->message = '\0';
    if (!TEXT_CLEAN(clean, line))
        TEXT_COPY(clean, line);
    const char *rest = next_word(clean, word);
    if (!*word)
        return false;
    if (!host_range_parse(word, &ban->range, &(uint16_t){0}))
        return error_set(problem, "'%.40s' is not an IPv4 address or a range such as 192.0.2.0/24; the line is skipped",
                         word);
    if (ban_note_names_hosts(rest))
        error_set(problem, "only %s is banned; give each address or range a line of its own", word);
    TEXT_CLEAN(ban->note, rest + strspn(rest, SEPARATORS COMMENT_MARKS));
    return true;
}

static void append_line(Buffer *text, const char *line)
{
    buffer_append(text, line, strlen(line));
    buffer_append(text, "\n", 1);
}

static bool is_same_range(HostRange a, HostRange b)
{
    return a.host == b.host && a.bits == b.bits;
}

/* Reads the text anew, leaving out the lines that ban `dropped` unless that is NULL. */
static void parse(BanFile *file, const HostRange *dropped)
{
    Buffer old = file->text;
    buffer_append(&old, "", 1);
    file->text = (Buffer){0};
    file->problem_count = 0;
    bans_destroy(&file->bans);

    char *rest = (char *)old.data;
    int number = 0;
    for (const char *line; (line = text_next_line(&rest));) {
        Ban ban = {0};
        Error problem;
        bool is_ban = parse_line(line, &ban, &problem);
        if (is_ban && dropped && is_same_range(ban.range, *dropped))
            continue;
        number++;
        append_line(&file->text, line);
        if (is_ban)
            bans_add(&file->bans, &ban);
        if (*problem.message && file->problem_count < MAX_BAN_PROBLEMS) {
            error_locate(&problem, "%s:%d", file->path, number);
            file->problems[file->problem_count++] = problem;
        }
    }
    buffer_destroy(&old);
}

bool ban_file_read(BanFile *file, const char *data_dir, Error *error)
{
    *file = (BanFile){0};
    TEXT_FORMAT(file->path, "%s/bans.txt", data_dir);
    if (file_exists(file->path) && !file_read_text(file->path, &file->text, error))
        return false;
    parse(file, NULL);
    return true;
}

bool ban_file_write(const BanFile *file, Error *error)
{
    return file_write(file->path, buffer_bytes(&file->text), error);
}

void ban_file_destroy(BanFile *file)
{
    buffer_destroy(&file->text);
    bans_destroy(&file->bans);
}

bool ban_file_add(BanFile *file, const Ban *ban)
{
    for (int i = 0; i < bans_count(&file->bans); i++)
        if (is_same_range(bans_at(&file->bans, i)->range, ban->range))
            return false;
    if (!file->text.size)
        append_line(&file->text, "# One address or range a line. After an edit: craterfall-server ctl reload");
    char line[MAX_LINE];
    TEXT_FORMAT(line, "%s%s%s", host_range_text(ban->range).text, *ban->note ? " # " : "", ban->note);
    append_line(&file->text, line);
    bans_add(&file->bans, ban);
    return true;
}

bool ban_file_remove(BanFile *file, HostRange range)
{
    int count = bans_count(&file->bans);
    parse(file, &range);
    return bans_count(&file->bans) < count;
}
