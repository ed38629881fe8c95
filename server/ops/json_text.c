#include "ops/json_text.h"

#include "base/buffer.h"

#include <string.h>

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    Buffer ascii = {0};
    buffer_append(&ascii, text, strlen(text) + 1);
    for (uint8_t *at = ascii.data; *at; at++)
        *at = *at < 0x80 ? *at : '?';
    string = json_string((const char *)ascii.data);
    buffer_destroy(&ascii);
    return string;
}
