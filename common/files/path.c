#include "files/path.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

void xdg_folder(const char *variable, const char *under_home, char path[MAX_PATH_LENGTH])
{
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base && *base == '/')
        text_format(path, MAX_PATH_LENGTH, "%s/craterfall", base);
    else
        text_format(path, MAX_PATH_LENGTH, "%s/%s/craterfall", home ? home : ".", under_home);
}

bool file_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_find(const char *folder, const char *name, char path[MAX_PATH_LENGTH])
{
    text_format(path, MAX_PATH_LENGTH, "%s/%s", folder, name);
    DIR *listing = file_exists(path) ? NULL : opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, name) == 0)
            text_format(path, MAX_PATH_LENGTH, "%s/%s", folder, entry->d_name);
    if (listing)
        closedir(listing);
    return file_exists(path);
}

bool path_has_ending(const char *path, const char *ending)
{
    return strlen(path) >= strlen(ending) && strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

void path_trim(char *path)
{
    for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
        path[--length] = '\0';
}

const char *path_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

void path_folder(const char *path, char folder[MAX_PATH_LENGTH])
{
    int length = (int)(path_name(path) - path);
    text_format(folder, MAX_PATH_LENGTH, "%.*s", length ? length : 1, length ? path : ".");
    path_trim(folder);
}

bool folder_create(const char *path, Error *error)
{
    char partial[MAX_PATH_LENGTH];
    TEXT_FORMAT(partial, "%s/", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!file_is_folder(partial) && mkdir(partial, S_IRWXU) != 0 && !file_is_folder(partial))
            return error_set(error, "cannot make the folder %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    return true;
}
