/* The servers that the player has been to, newest first, with the key that each had. It lives in servers.ini. */
#pragma once

#include "files/file.h"
#include "link/address.h"
#include "proto/secrets.h"

enum {
    MAX_KNOWN_SERVERS = 500
};

typedef struct KnownServer {
    char target[MAX_HOST_NAME]; /* HOST:PORT */
    Key key;                    /* unset for a game hosted by a player, whose key is new each time */
} KnownServer;

typedef struct AddressBook {
    int count;
    KnownServer servers[MAX_KNOWN_SERVERS];
} AddressBook;

/* A missing file is an empty book. A damaged one is set aside, and the error says so. */
bool address_book_load(AddressBook *book, const char *folder, Error *error);

/* Unset if none is known. */
Key address_book_key(const AddressBook *book, const char *target);

/* Reads the file afresh, since another game may have written it, and puts the server first. */
bool address_book_note(AddressBook *book, const char *folder, const char *target, const Key *key, Error *error);
