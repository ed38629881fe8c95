/* A live match between bots, behind the menus. */
#pragma once

#include "app/app.h"
#include "view/world_view.h"

typedef struct Backdrop {
    Visit visit;
    WorldView *view;
} Backdrop;

/* Fills the canvas. If no match is running, one is started only if `may_start`. */
void backdrop_run(Backdrop *backdrop, App *app, bool may_start);
void backdrop_close(Backdrop *backdrop);
