/* What floats over units' heads: health, names, remarks, and the pointer to the one that acts. */
#include "view/units.h"

#include "base/text.h"
#include "draw/label.h"
#include "draw/shapes.h"
#include "draw/sprite.h"
#include "rules/mode.h"

enum {
    MANY_UNITS = 24, /* past this, names would hide the game */
    MOST_LIFTS = 3,
};

static const float POINTER_SECONDS = 3.5F;
static const float REMARK_SECONDS = 2.2F;
static const float LINE = 17;

/* The room that this frame's tags have taken. */
typedef struct Crowd {
    int count;
    Box boxes[MAX_UNITS];
} Crowd;

static bool boxes_overlap(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* Lifts the box over those that are in its way. */
static Box find_room(Crowd *crowd, Box box)
{
    for (int i = 0, lifts = 0; i < crowd->count && lifts < MOST_LIFTS; i++) {
        if (boxes_overlap(box, crowd->boxes[i])) {
            box.y = crowd->boxes[i].y - box.height - 1;
            lifts++;
            i = -1;
        }
    }
    crowd->boxes[crowd->count++] = box;
    return box;
}

static Sprite emblem_of(const Frame *frame, int team)
{
    return team_emblem(frame->canvas, frame->roster, team, 0.75F * frame->viewer->label_scale);
}

static void draw_health(const Frame *frame, const UnitView *unit, float health, Spot at)
{
    Canvas *canvas = frame->canvas;
    float size = frame->viewer->label_scale;
    char text[8];
    TEXT_FORMAT(text, "%d", (int)lroundf(health));
    LabelStyle style = {13 * size, colour_lighter(frame_team_colour(frame, unit->team), 0.7F)};
    Box pill = box_around(at, label_size(canvas, style, text).x + 23 * size, LINE * size);
    draw_rounded(canvas, pill, 8 * size, INK);
    draw_sprite(canvas, emblem_of(frame, unit->team), (Spot){pill.x + 9 * size, at.y});
    draw_label(canvas, style, (Spot){pill.x + 17 * size, at.y}, text);
    if (unit->is_poisoned)
        draw_sprite(canvas, (Sprite){"art/fx", "poison", 1.3F * size}, (Spot){pill.x + pill.width + 7 * size, at.y});
}

static void draw_remark(const Frame *frame, const char *text, Spot tip)
{
    float size = frame->viewer->label_scale;
    LabelStyle style = {14 * size, INK, ALIGN_CENTRE};
    Box bubble =
        box_around((Spot){tip.x, tip.y - 20 * size}, label_size(frame->canvas, style, text).x + 18 * size, 24 * size);
    draw_outlined(frame->canvas, bubble, 10 * size, 2 * size, WHITE);
    draw_sprite(frame->canvas, (Sprite){"art/ui", "bubble_tail", size}, (Spot){tip.x, bubble.y + bubble.height});
    draw_label(frame->canvas, style, box_centre(bubble), text);
}

/* Returns the middle of its top. */
static Spot draw_plate(Crowd *crowd, const Frame *frame, const UnitView *unit, float health, const char *name,
                       Spot foot)
{
    float size = frame->viewer->label_scale;
    LabelStyle style = {13 * size, colour_lighter(frame_team_colour(frame, unit->team), 0.7F), ALIGN_CENTRE, true};
    float width = fmaxf(name ? label_size(frame->canvas, style, name).x : 0, 46 * size);
    float height = (name ? 2 * LINE : LINE) * size;
    Box box = find_room(crowd, (Box){foot.x - width / 2, foot.y - height, width, height});
    draw_health(frame, unit, health, (Spot){foot.x, box.y + height - LINE * size / 2});
    if (name)
        draw_label(frame->canvas, style, (Spot){foot.x, box.y + LINE * size / 2}, name);
    return (Spot){foot.x, box.y};
}

static void draw_tag(Crowd *crowd, const Effects *effects, const Frame *frame, int index, bool with_name)
{
    const Scene *scene = frame->scene;
    const UnitView *unit = view_unit(&scene->view, index);
    const Memory *memory = &effects->units[index];
    const Mode *mode = mode_get(scene->rules.mode);
    const TeamLook *look = &frame->roster->seats[unit->team].look;
    float size = frame->viewer->label_scale;
    Spot at = frame_place(frame, spot_add(scene->spots[SLOT_UNITS + index], (Spot){0, mode->is_race ? -13 : -19}));
    if (!box_holds(box_grown(canvas_box(frame->canvas), 100 * size), at))
        return;

    bool is_acting = index == frame->viewer->unit || index == scene_active_unit(scene);
    bool is_introduced = frame->seconds - effects->turn_began_at < POINTER_SECONDS;
    float spoken_for = frame->seconds - memory->remarked_at;
    bool is_speaking = with_name && memory->remark && spoken_for > 0 && spoken_for < REMARK_SECONDS;
    /* Out of the way of whoever is aiming. */
    bool is_named = with_name && !is_speaking && (index != frame->viewer->unit || is_introduced);
    const char *name = mode->takes_turns ? look->unit_names[unit->rank] : look->name;
    if (!mode->is_race)
        at = draw_plate(crowd, frame, unit, memory->shown_health, is_named ? name : NULL, at);
    else if (index != frame->viewer->unit)
        draw_sprite(frame->canvas, emblem_of(frame, unit->team), (Spot){at.x, at.y - 8 * size});

    if (is_speaking)
        draw_remark(frame, memory->remark, at);
    else if (is_acting && is_introduced)
        draw_sprite(frame->canvas,
                    (Sprite){"art/ui", "pointer", 1.6F * size, .tint = frame_team_colour(frame, unit->team)},
                    (Spot){at.x, at.y - size * (15 + 7 * fabsf(sinf(frame->seconds * 5)))});
}

void units_draw_tags(const Effects *effects, const Frame *frame)
{
    const Scene *scene = frame->scene;
    int count = 0;
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_BODIES)
        count++;
    bool has_names = count <= MANY_UNITS && frame->camera->zoom >= 2;
    Crowd crowd = {0};
    FOR_EACH_SLOT_IN (slot, &scene->view.present, SLOT_UNITS, SLOT_BODIES)
        draw_tag(&crowd, effects, frame, slot - SLOT_UNITS, has_names || slot - SLOT_UNITS == scene_active_unit(scene));
}
