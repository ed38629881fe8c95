/* Folders for temporary files. */
#pragma once

#include "base/error.h"
#include "files/path.h"

bool temporary_create(char path[MAX_PATH_LENGTH], Error *error);
/* With all that is in it. */
void temporary_remove(const char *path);
