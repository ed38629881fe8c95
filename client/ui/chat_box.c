#include "ui/chat_box.h"

#include "base/text.h"
#include "ui/widgets.h"

static const float SIZE = 14;

void chat_box_draw(Ui *ui, Box box, const ChatLog *log, Millis since)
{
    const Colour colours[] = {[LINE_CHAT] = WHITE,
                              [LINE_TEAM_CHAT] = RGB(0xb8f5c0),
                              [LINE_NEWS] = RGB(0xcfd6f5),
                              [LINE_PROBLEM] = RGB(0xffa79e)};
    const ChatLine *line;
    for (int age = 0; (line = chat_log_line(log, age)) && line->at_ms >= since; age++) {
        /* The speaker has a column of its own, so that no message can pass for another's, or for the server's. */
        char speaker[NAME_BYTES + 16] = "";
        if (line->kind <= LINE_TEAM_CHAT)
            TEXT_FORMAT(speaker, "%s%s:", line->kind == LINE_TEAM_CHAT ? "[team] " : "", line->speaker);
        float indent = *speaker ? fminf(ui_text_width(ui, SIZE, speaker), box.width / 2) + 6 : 0;
        float height = ui_paragraph_height(ui, box.width - indent, SIZE, line->text);
        if (height > box.height)
            return;
        Box row = cut_bottom(&box, height, 2);
        Colour colour =
            line->colour == NONE ? MUTED : colour_lighter(palette_colour(ui->canvas->palette, line->colour), 0.45F);
        Box name = cut_left(&row, indent, 0);
        ui_text(ui, (Box){name.x, name.y, indent - 4, SIZE * 1.2F}, outlined(SIZE, colour, ALIGN_LEFT), "%s", speaker);
        ui_paragraph(ui, row, outlined(SIZE, colours[line->kind], ALIGN_LEFT), line->text);
    }
}
