/* What has been said in the room. */
#pragma once

#include "core/chat_log.h"
#include "ui/ui.h"

/* Upward from the bottom of the box. Lines said before `since` are left out. */
void chat_box_draw(Ui *ui, Box box, const ChatLog *log, Millis since);
