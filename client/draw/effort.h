/* A count of the work that has gone into a frame, in units of about one blended pixel. It tells when a frame has time
 * to spare, and it bounds what a server or a replay can make a frame cost. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    EFFORT_OF_A_CALL = 100,      /* to the renderer, besides its pixels */
    EFFORT_OF_A_PICTURE = 10000, /* that has to be made, besides its pixels */
    EFFORT_OF_A_NEW_PIXEL = 8,
};

typedef struct Effort {
    int64_t spent;
    int64_t limit;     /* 0 for none */
    int pictures_made; /* sprites, labels and tiles of land */
    bool has_worked_ahead;
    bool has_left_out; /* something, for the limit */
} Effort;

/* Ask before drawing, and leave the thing out if the limit is reached. */
static inline bool effort_allows(Effort *effort)
{
    bool is_allowed = !effort->limit || effort->spent < effort->limit;
    effort->has_left_out |= !is_allowed;
    return is_allowed;
}

/* Counts the pixels too, if they are allowed. */
static inline bool effort_spend(Effort *effort, int64_t pixels)
{
    if (!effort_allows(effort))
        return false;
    effort->spent += EFFORT_OF_A_CALL + pixels;
    return true;
}

static inline void effort_count_picture(Effort *effort, int width, int height)
{
    effort->spent += EFFORT_OF_A_PICTURE + (int64_t)width * height * EFFORT_OF_A_NEW_PIXEL;
    effort->pictures_made++;
}
