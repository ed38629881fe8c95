/* Where files are: their names, and the folders that hold them. */
#pragma once

#include "base/error.h"

enum {
    MAX_PATH_LENGTH = 1024
};

/* A folder of the XDG base directory specification, such as ("XDG_STATE_HOME", ".local/state"), with "/craterfall". */
void xdg_folder(const char *variable, const char *under_home, char path[MAX_PATH_LENGTH]);

bool file_exists(const char *path);
bool file_is_folder(const char *path);

/* Whether the name ends so, in any letter case. */
bool path_has_ending(const char *path, const char *ending);

/* Drops the slashes at its end. */
void path_trim(char *path);

/* What follows the last slash. */
const char *path_name(const char *path);

/* The folder that holds it: "." for a bare name. */
void path_folder(const char *path, char folder[MAX_PATH_LENGTH]);
