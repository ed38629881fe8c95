/* Finds a map's own art by its digest, and decodes it, off the frame's thread: from a replay, from the cache on disk,
 * or else from the server. It holds one picture at a time. */
#pragma once

#include "core/client.h"
#include "draw/picture.h"
#include "stored/disk.h"

typedef struct Gallery {
    Disk *disk;
    char folder[MAX_PATH_LENGTH];
    Key digest; /* of what it holds */
    Buffer png;
    Picture *picture;
    int fetches;     /* under way */
    Key sought;      /* the last that was looked for on this machine */
    Millis asked_ms; /* when the connection on which the server was asked for that was opened */
} Gallery;

/* Both give the scene its picture once that is at hand. Call one each frame, before the scene is drawn. */
void gallery_dress_live(Gallery *gallery, Client *client);
void gallery_dress_replay(Gallery *gallery, Scene *scene, Bytes png);
/* After its disk has finished all its work. */
void gallery_destroy(Gallery *gallery);
