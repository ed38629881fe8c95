#include "base/asset.h"

#include "base/text.h"

const Asset *asset_find(const Asset *assets, const char *format, ...)
{
    char name[128];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(name, sizeof name, format, arguments);
    va_end(arguments);

    for (const Asset *asset = assets; asset->name; asset++)
        if (text_same_name(asset->name, name))
            return asset;
    return NULL;
}
