#include "finder/address_book.h"

#include "base/text.h"
#include "files/folder.h"
#include "files/ini_file.h"

#include <string.h>
#include <strings.h>

static void path_in(const char *folder, char path[MAX_PATH_LENGTH])
{
    text_format(path, MAX_PATH_LENGTH, "%s/servers.ini", folder);
}

static bool take_entry(void *context, const IniEntry *entry, Error *error)
{
    AddressBook *book = context;
    if (text_same_name(entry->key, "server") && book->count < MAX_KNOWN_SERVERS) {
        KnownServer *server = &book->servers[book->count++];
        *server = (KnownServer){0};
        TEXT_CLEAN(server->target, entry->value);
        return true;
    }
    return (text_same_name(entry->key, "key") && book->count &&
            key_from_text(entry->value, &book->servers[book->count - 1].key)) ||
           error_set(error, "expected 'server = HOST:PORT' or, after that, 'key = ' and 64 hex digits");
}

bool address_book_load(AddressBook *book, const char *folder, Error *error)
{
    char path[MAX_PATH_LENGTH];
    path_in(folder, path);
    book->count = 0;
    if (!file_exists(path) || ini_read_file(path, take_entry, book, error))
        return true;
    file_set_aside(path, error);
    return false;
}

static int index_of(const AddressBook *book, const char *target)
{
    for (int i = 0; i < book->count; i++)
        if (strcasecmp(book->servers[i].target, target) == 0)
            return i;
    return NONE;
}

Key address_book_key(const AddressBook *book, const char *target)
{
    int index = index_of(book, target);
    return index == NONE ? (Key){0} : book->servers[index].key;
}

bool address_book_note(AddressBook *book, const char *folder, const char *target, const Key *key, Error *error)
{
    char path[MAX_PATH_LENGTH];
    path_in(folder, path);
    if (file_exists(path) && !address_book_load(book, folder, error))
        return false;
    int index = index_of(book, target);
    if (index == NONE) {
        book->count = min_int(book->count + 1, MAX_KNOWN_SERVERS);
        index = book->count - 1;
    }
    memmove(book->servers + 1, book->servers, (size_t)index * sizeof(KnownServer));
    book->servers[0].key = *key;
    TEXT_COPY(book->servers[0].target, target);

    Buffer text = {0};
    for (const KnownServer *server = book->servers; server < book->servers + book->count; server++) {
        ini_write_entry(&text, "server", server->target);
        if (key_is_set(&server->key))
            ini_write_entry(&text, "key", key_text(&server->key).text);
    }
    bool is_written = folder_create(folder, error) && file_write(path, buffer_bytes(&text), error);
    buffer_destroy(&text);
    return is_written;
}
