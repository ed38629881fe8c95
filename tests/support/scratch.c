#include "support/scratch.h"

#include "base/text.h"
#include "lab/temporary.h"

enum {
    LONGEST_COMMAND_MS = 300000
};

const char GAME[] = PROGRAMS "/craterfall";
const char SERVER[] = PROGRAMS "/craterfall-server";

static char folder[MAX_PATH_LENGTH];

static void remove_folder(void)
{
    temporary_remove(folder);
}

const char *scratch_path(const char *name)
{
    static char paths[8][MAX_PATH_LENGTH];
    static int made;
    Error error;
    if (!*folder) {
        assert_ok(temporary_create(folder, &error));
        atexit(remove_folder);
    }
    char *path = paths[made++ % COUNT_OF(paths)];
    text_format(path, MAX_PATH_LENGTH, "%s/%s", folder, name);
    return path;
}

const char *scratch_write(const char *name, const char *text)
{
    const char *path = scratch_path(name);
    Error error;
    assert_ok(file_write(path, (Bytes){(const uint8_t *)text, strlen(text)}, &error));
    return path;
}

const char *text_of_file(const char *path)
{
    static Buffer text;
    Error error;
    buffer_destroy(&text);
    assert_ok(file_read(path, MAX_TEXT_FILE_BYTES, &text, &error));
    return (const char *)text.data;
}

const ShellResult *shell(const char *format, ...)
{
    static ShellResult result;
    char command[4096];
    TEXT_FORMAT(command,
                "cd '%s' || exit; unset XDG_CONFIG_HOME XDG_STATE_HOME XDG_DATA_HOME XDG_CACHE_HOME; HOME=$PWD "
                "PATH='%s':$PATH; export LC_ALL=C.UTF-8; exec 2>&1; ",
                scratch_path(""), PROGRAMS);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(command + strlen(command), sizeof command - strlen(command), format, arguments);
    va_end(arguments);

    Process process;
    Error error;
    assert_ok(process_start(&process, (const char *[]){"sh", "-c", command, NULL}, &error));
    result.status = process_end(&process, 0, LONGEST_COMMAND_MS);
    const char *output = process_read(&process);
    TEXT_COPY(result.output,
              output + (process.text.size < sizeof result.output ? 0 : process.text.size - sizeof result.output + 1));
    process_destroy(&process);
    return &result;
}

json_t *last_json(const char *output)
{
    const char *last = *output == '{' ? output : NULL;
    for (const char *at = output; (at = strstr(at, "\n{")); at++)
        last = at + 1;
    json_t *object = last ? json_loads(last, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (!object)
        fail_msg("no JSON in: %s", output);
    return object;
}

double json_field(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (!json_is_number(value) && !json_is_boolean(value))
        fail_msg("there is no number called %s", key);
    return json_is_true(value) ? 1 : json_number_value(value);
}
