/* The words that events put on the screen. */
#pragma once

#include "ui/hud.h"

/* The banner, the countdown, and a feed of deaths that starts at `feed_top`. */
void hud_draw_news(const Hud *hud, Ui *ui, const Frame *frame, float feed_top);
