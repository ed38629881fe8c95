/* Text from anywhere, as a JSON string. */
#pragma once

#include <jansson.h>

/* JSON holds only UTF-8. In other text, such as a path or a line of a Latin-1 file, bytes beyond ASCII become '?'. */
json_t *json_text(const char *text);
