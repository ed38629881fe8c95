#include "ui/cut.h"

Box cut_top(Box *box, float height, float gap)
{
    Box piece = {box->x, box->y, box->width, height};
    box->y += height + gap;
    box->height -= height + gap;
    return piece;
}

Box cut_bottom(Box *box, float height, float gap)
{
    box->height -= height + gap;
    return (Box){box->x, box->y + box->height + gap, box->width, height};
}

Box cut_left(Box *box, float width, float gap)
{
    Box piece = {box->x, box->y, width, box->height};
    box->x += width + gap;
    box->width -= width + gap;
    return piece;
}

Box cut_right(Box *box, float width, float gap)
{
    box->width -= width + gap;
    return (Box){box->x + box->width + gap, box->y, width, box->height};
}
