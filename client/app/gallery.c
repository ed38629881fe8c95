#include "app/gallery.h"

#include "base/memory.h"
#include "base/text.h"
#include "files/folder.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CACHE_BYTES = 256 << 20
};

/* With no bytes, it looks in the cache for `digest`. */
typedef struct Fetch {
    Chore chore;
    Gallery *gallery;
    char folder[MAX_PATH_LENGTH]; /* empty if the bytes are not to be cached */
    Key digest;
    Picture *picture;
} Fetch;

static void cache_path(const Fetch *fetch, char path[MAX_PATH_LENGTH])
{
    text_format(path, MAX_PATH_LENGTH, "%s/%s.png", fetch->folder, key_text(&fetch->digest).text);
}

/* The cache only saves time, so its troubles are not reported. */
static void store(const Fetch *fetch)
{
    char path[MAX_PATH_LENGTH];
    cache_path(fetch, path);
    if (utimensat(AT_FDCWD, path, NULL, 0) == 0 || !folder_create(fetch->folder, &(Error){0}) ||
        !file_write(path, buffer_bytes(&fetch->chore.bytes), &(Error){0}))
        return;
    FolderList list = folder_list(fetch->folder, ".png");
    int64_t bytes = 0;
    for (int i = 0; i < list.count; i++)
        if ((bytes += list.entries[i].size) > CACHE_BYTES && i > 0)
            unlink(list.entries[i].path);
    folder_list_destroy(&list);
}

static bool fetch_and_decode(Chore *chore)
{
    Fetch *fetch = (Fetch *)chore;
    char path[MAX_PATH_LENGTH];
    cache_path(fetch, path);
    bool is_cached = !chore->bytes.size && file_read(path, MAX_ART_BYTES, &chore->bytes, &chore->error);
    Key digest = bytes_digest(buffer_bytes(&chore->bytes));
    if (is_cached && !key_equals(&digest, &fetch->digest)) {
        unlink(path);
        return true;
    }
    fetch->digest = digest;
    fetch->picture = picture_decode(buffer_bytes(&chore->bytes), &chore->error);
    if (fetch->picture && *fetch->folder)
        store(fetch);
    return true;
}

static void hang(Chore *chore)
{
    Fetch *fetch = (Fetch *)chore;
    Gallery *gallery = fetch->gallery;
    gallery->fetches--;
    if (!fetch->picture)
        return;
    gallery_destroy(gallery);
    gallery->digest = fetch->digest;
    gallery->picture = fetch->picture;
    gallery->png = chore->bytes;
    chore->bytes = (Buffer){0};
}

static void start_fetch(Gallery *gallery, Buffer png, bool uses_cache)
{
    Fetch *fetch = NEW(Fetch);
    *fetch = (Fetch){{.work = fetch_and_decode, .finish = hang, .bytes = png}, gallery, "", gallery->sought};
    TEXT_COPY(fetch->folder, uses_cache ? gallery->folder : "");
    gallery->fetches++;
    disk_submit(gallery->disk, &fetch->chore);
}

/* Returns whether the scene lacks a picture that is not to be had on this machine. */
static bool dress(Gallery *gallery, Scene *scene, Bytes png)
{
    Key wanted;
    memcpy(&wanted, scene->map.layout.art_digest, sizeof wanted);
    const Picture *picture = key_equals(&wanted, &gallery->digest) ? gallery->picture : NULL;
    scene->map_serial += scene->picture != picture;
    scene->picture = picture;
    if (picture || !layout_has_art(&scene->map.layout)) {
        gallery->sought = (Key){0};
        return false;
    }
    if (gallery->fetches)
        return false;
    if (key_equals(&wanted, &gallery->sought))
        return true;
    gallery->sought = wanted;
    gallery->asked_ms = NEVER;
    Buffer copy = {0};
    buffer_append(&copy, png.data, png.size);
    start_fetch(gallery, copy, !png.size);
    return false;
}

void gallery_dress_live(Gallery *gallery, Client *client)
{
    Scene *scene = &client->mirror.timeline.scene;
    Buffer png;
    if (!gallery->fetches && client_take_art(client, &png))
        start_fetch(gallery, png, true);
    if (dress(gallery, scene, (Bytes){0}) && client_is_in_room(client) && client_roster(client)->setup.art_bytes &&
        gallery->asked_ms != client->dial.opened_ms) {
        gallery->asked_ms = client->dial.opened_ms;
        client_request(client, REQUEST_ART, NONE, 0);
    }
    if (scene->picture)
        tape_take_art(&client->mirror.tape, buffer_bytes(&gallery->png));
}

void gallery_dress_replay(Gallery *gallery, Scene *scene, Bytes png)
{
    dress(gallery, scene, png);
}

void gallery_destroy(Gallery *gallery)
{
    picture_destroy(gallery->picture);
    buffer_destroy(&gallery->png);
    gallery->picture = NULL;
}
