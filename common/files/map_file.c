#include "files/map_file.h"

#include "base/text.h"
#include "files/file.h"
#include "files/folder.h"
#include "files/grid_map.h"
#include "files/map_notes.h"
#include "files/picture_map.h"
#include "files/png_file.h"
#include "terrain/generator.h"

#include <string.h>

typedef struct Builtin {
    const Generator *generator;
    int width, height;
    char course[MAX_BUILTIN_NAME];
} Builtin;

bool course_name(int index, char name[MAX_BUILTIN_NAME])
{
    return builtin_name("courses/", ".txt", index, name);
}

bool course_on_tour(const char *map_name, uint64_t seed, char name[MAX_BUILTIN_NAME])
{
    if (!text_same_name(map_name, ALL_COURSES))
        return false;
    int courses = 0;
    while (course_name(courses, name))
        courses++;
    return courses && course_name((int)(seed % (uint64_t)courses), name);
}

static bool explain_unknown(const char *name, Error *error)
{
    error_set(error, "there is no map '%.60s'; the built-in ones are", name);
    for (const Generator *generator = GENERATORS; generator->name; generator++)
        TEXT_APPEND(error->message, " %s,", generator->name);
    char course[MAX_BUILTIN_NAME];
    for (int i = 0; course_name(i, course); i++)
        TEXT_APPEND(error->message, " %s,", course);
    TEXT_APPEND(error->message, " %s", ALL_COURSES);
    return false;
}

static bool find_builtin(const char *name, uint64_t seed, Builtin *builtin, Error *error)
{
    *builtin = (Builtin){.width = DEFAULT_MAP_WIDTH, .height = DEFAULT_MAP_HEIGHT};
    for (int i = 0; course_name(i, builtin->course); i++)
        if (text_same_name(builtin->course, name))
            return true;
    if (course_on_tour(name, seed, builtin->course))
        return true;

    char stem[MAX_BUILTIN_NAME];
    const char *size = strchr(name, ':');
    TEXT_FORMAT(stem, "%.*s", (int)strcspn(name, ":"), name);
    builtin->generator = generator_find(stem);
    if (!builtin->generator)
        return explain_unknown(name, error);
    if (size && (!text_to_size(size + 1, &builtin->width, &builtin->height) || builtin->width < MIN_GENERATED_WIDTH ||
                 builtin->width > MAX_GENERATED_WIDTH || builtin->height < MIN_GENERATED_HEIGHT ||
                 builtin->height > MAX_GENERATED_HEIGHT))
        return error_set(error, "'%.40s' is not a size from %dx%d to %dx%d", size + 1, MIN_GENERATED_WIDTH,
                         MIN_GENERATED_HEIGHT, MAX_GENERATED_WIDTH, MAX_GENERATED_HEIGHT);
    return true;
}

bool map_name_is_builtin(const char *name, Error *error)
{
    Builtin builtin;
    return find_builtin(name, 0, &builtin, error);
}

/* Hands the map on if all went well, and destroys it if not. */
static bool keep_if(bool is_whole, Map *map)
{
    if (!is_whole)
        map_destroy(map);
    return is_whole;
}

bool map_from_builtin(const char *name, uint64_t seed, Map *map, Error *error)
{
    Builtin builtin;
    if (!find_builtin(name, seed, &builtin, error))
        return false;
    if (builtin.generator) {
        *map = generator_run(builtin.generator, seed, builtin.width, builtin.height);
        return true;
    }
    const Asset *grid = asset_find(GAME_ASSETS, "courses/%s.txt", builtin.course);
    const Asset *notes = asset_find(GAME_ASSETS, "courses/%s.ini", builtin.course);
    return grid_map_parse(grid->name, grid->data, map, error) &&
           keep_if(!notes || ini_read_text(notes->name, notes->data, map_note_apply, map, error), map);
}

static bool read_notes(const char *folder, const char *stem, size_t length, Map *map, Error *error)
{
    char name[MAX_PATH_LENGTH];
    char path[MAX_PATH_LENGTH];
    TEXT_FORMAT(name, "%.*s.ini", (int)length, stem);
    return !folder_find(folder, name, path) || ini_read_file(path, map_note_apply, map, error);
}

static bool read_notes_beside(const char *path, Map *map, Error *error)
{
    const char *name = path_name(path);
    const char *dot = file_is_folder(path) ? NULL : strrchr(name, '.');
    char folder[MAX_PATH_LENGTH];
    path_folder(path, folder);
    return read_notes(folder, name, dot ? (size_t)(dot - name) : strlen(name), map, error);
}

static bool is_named_as_image(const char *path)
{
    static const char *const endings[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg"};
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (path_has_ending(path, endings[i]))
            return true;
    return false;
}

static bool read_file(const char *path, Map *map, Error *error)
{
    Buffer bytes = {0};
    bool is_read = file_read(path, MAX_ART_BYTES, &bytes, error);
    if (is_read && (bytes_are_png(buffer_bytes(&bytes)) || is_named_as_image(path)))
        is_read = picture_map_parse(&bytes, map, error) || error_locate(error, "%s", path);
    else if (is_read)
        is_read = file_take_as_text(path, &bytes, error) && grid_map_parse(path, (const char *)bytes.data, map, error);
    buffer_destroy(&bytes);
    return is_read;
}

bool map_load(const char *name_or_path, uint64_t seed, Map *map, Error *error)
{
    if (map_name_is_builtin(name_or_path, error))
        return map_from_builtin(name_or_path, seed, map, error);
    if (!file_exists(name_or_path) && !strpbrk(name_or_path, "./"))
        return false;
    char path[MAX_PATH_LENGTH];
    TEXT_COPY(path, name_or_path);
    path_trim(path);
    bool is_read = file_is_folder(path) ? picture_map_read_folder(path, map, error) &&
                                              keep_if(read_notes(path, "map", strlen("map"), map, error), map)
                                        : read_file(path, map, error);
    return is_read && keep_if(read_notes_beside(path, map, error), map);
}
