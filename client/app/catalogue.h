/* The rules and maps that the lobby offers: the built-in ones, then the player's own files. */
#pragma once

#include "files/file.h"

enum {
    MAX_OFFERS = 256
};

typedef struct Catalogue {
    int count;
    char *offers[MAX_OFFERS]; /* names, or paths */
} Catalogue;

void catalogue_of_rules(Catalogue *catalogue, const char *own_folder);
void catalogue_of_maps(Catalogue *catalogue, const char *own_folder, bool is_for_race);
void catalogue_destroy(Catalogue *catalogue);

/* The offer whose name or file name this is, with any size after a colon left aside. NONE if there is none. */
int catalogue_find(const Catalogue *catalogue, const char *label);
