#include "files/path.h"

#include "base/text.h"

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
