#include "view/bursts.h"

#include "terrain/probe.h"
#include "view/remarks.h"

enum {
    SMALLEST_WITH_RING = 25
};

static const float FIREBALL_RADIUS = 52; /* of the blast that the art fits at its own size */

/* What a blast throws up from the land. */
typedef struct Rubble {
    float size, life, lift;
    float speed, speed_per_radius;
    int radius_per_piece;
    bool is_turf;
} Rubble;

static const Rubble RUBBLE[] = {
    {.size = 1, .life = 1.3F, .lift = 150, .speed = 80, .speed_per_radius = 5, .radius_per_piece = 4},
    {.size = 1.7F, .life = 1.5F, .lift = 230, .speed = 60, .speed_per_radius = 4, .radius_per_piece = 12},
    {.size = 0.7F,
     .life = 1.3F,
     .lift = 170,
     .speed = 80,
     .speed_per_radius = 4,
     .radius_per_piece = 8,
     .is_turf = true},
};

static Particle piece_of(const Rubble *rubble, const Frame *frame, Spot at)
{
    Colour colour = rubble->is_turf ? frame->theme->rim : frame->theme->soil;
    return (Particle){PARTICLE_DEBRIS, at, {0, -rubble->lift}, .life = rubble->life, .size = rubble->size,
                      .colour = colour};
}

static bool is_on_canvas(const Frame *frame, Spot at)
{
    return box_holds(box_grown(canvas_box(frame->canvas), 200 * frame->camera->scale), frame_place(frame, at));
}

static float blast_radius(int crater_radius)
{
    return (float)clamp_int(crater_radius, 6, LARGEST_BLAST_SHOWN);
}

static void show_explosion(Effects *effects, const Frame *frame, const Event *event)
{
    Particles *particles = &effects->particles;
    Spot at = spot_of(event->at);
    float radius = blast_radius(event->amount);
    int size = (int)radius;
    effects->glares[effects->glares_made++ % MAX_GLARES] =
        (Glare){at, (float)flash_radius(2 * event->amount), frame->seconds};
    if (!is_on_canvas(frame, at))
        return;
    effects->shake = fmaxf(effects->shake, (radius - 12) / 9);
    particles_burst(
        particles, (Particle){PARTICLE_SMOKE, at, {0, -20}, .age = -0.15F, .life = 1.3F, .size = fminf(radius / 50, 1)},
        1 + size / 9, radius * 2.6F);
    if (probe_plane_rect(frame->scene->map.terrain, PLANE_BACKING, rect_around(event->at, size / 2)))
        for (const Rubble *rubble = RUBBLE; rubble < RUBBLE + COUNT_OF(RUBBLE); rubble++)
            particles_burst(particles, piece_of(rubble, frame, at), size / rubble->radius_per_piece,
                            rubble->speed + radius * rubble->speed_per_radius);
    particles_burst(particles, (Particle){PARTICLE_SPARK, at, .life = 0.7F, .size = 1}, 2 + size / 4, 100 + radius * 7);
    particles_burst(particles, (Particle){PARTICLE_EMBER, at, {0, -300}, .life = 1, .size = 1.7F}, size / 12,
                    140 + radius * 6);
    if (size >= SMALLEST_WITH_RING && frame->viewer->allows_flashes)
        particles_add(particles,
                      (Particle){PARTICLE_RING, at, .life = 0.28F, .size = 2 * radius, .colour = RGB(0xfff7d6)});
    particles_add(particles,
                  (Particle){PARTICLE_FIREBALL, at, .life = 0.3F + radius / 260, .size = radius / FIREBALL_RADIUS});
}

static void show_splash(Effects *effects, const Frame *frame, Spot at, float size)
{
    at.y = (float)frame_status(frame)->water_level;
    particles_add(&effects->particles,
                  (Particle){PARTICLE_SPLASH, at, .life = 0.5F, .size = size, .colour = frame->theme->water_light});
    particles_burst(
        &effects->particles,
        (Particle){
            PARTICLE_DROP, at, {0, -190 * size}, .life = 0.8F, .size = 0.8F, .colour = frame->theme->water_light},
        (int)(12 * size), 110);
}

static void show_death(Effects *effects, const Frame *frame, const Event *event)
{
    Spot at = spot_of(event->at);
    int team = effects->units[event->unit].team;
    Colour colour = frame_team_colour(frame, team);
    if (event->cause == CAUSE_WATER) {
        show_splash(effects, frame, at, 1.2F);
        particles_add(&effects->particles, (Particle){PARTICLE_DROWNER,
                                                      {at.x, (float)frame_status(frame)->water_level - 4},
                                                      {0, 16},
                                                      .life = 2.4F,
                                                      .size = 1,
                                                      .colour = colour});
        return;
    }
    particles_burst(&effects->particles, (Particle){PARTICLE_SMOKE, at, .life = 0.8F, .size = 0.5F}, 7, 70);
    particles_burst(&effects->particles, (Particle){PARTICLE_STAR, at, .life = 0.9F, .size = 1, .colour = colour}, 10,
                    190);
    if (event->cause == CAUSE_WOUNDS)
        effects->graves[effects->graves_made++ % MAX_GRAVES] = (Grave){at, 0, frame->seconds, team};
    else
        particles_add(&effects->particles, (Particle){PARTICLE_FIREBALL, at, .life = 0.35F, .size = 0.35F});
}

static void show_firing(Effects *effects, const Frame *frame, const Event *event)
{
    const UnitView *unit = view_unit(&frame->scene->view, event->unit);
    const Weapon *weapon = weapon_get(event->weapon);
    if (!unit)
        return;
    Spot at = frame->scene->spots[SLOT_UNITS + event->unit];
    float aim = radians_of((float)aim_angle(unit->facing, (Angle)frame->scene->elevations[event->unit]));
    if (weapon->launch == LAUNCH_HITSCAN || shell_get(weapon->shell)->leaves_smoke)
        particles_add(&effects->particles, (Particle){PARTICLE_MUZZLE, spot_along((Spot){at.x, at.y + 2}, aim, 14),
                                                      .life = 0.09F, .size = 1, .radians = aim});
    if (weapon->launch == LAUNCH_MELEE && weapon->effect.blow.reach && !weapon->burst.count)
        particles_add(&effects->particles, (Particle){PARTICLE_SWIPE, at, .life = 0.25F, .size = 1, .radians = aim});
    if (weapon->launch == LAUNCH_MELEE && weapon->burst.count)
        particles_burst(&effects->particles,
                        (Particle){PARTICLE_SPARK, spot_along(at, aim, 16), .life = 0.4F, .size = 0.8F}, 4, 130);
    if (weapon->effect.low_gravity_ticks)
        particles_burst(&effects->particles,
                        (Particle){PARTICLE_STAR, at, {0, -80}, .life = 1.4F, .size = 1, .colour = RGB(0x9fe4ff)}, 16,
                        90);
    if (weapon->launch == LAUNCH_THROW && frame->viewer->teams & team_set(unit->team)) {
        effects->awaits_shell = true;
        effects->trace_start = spot_of(event->at);
    }
}

static void show_stamp(Effects *effects, const Frame *frame, const Stamp *stamp)
{
    Rect bounds = shape_bounds(&stamp->shape);
    Spot at = spot_of(rect_centre(bounds));
    if (stamp->action == STAMP_ERASE && stamp->shape.kind == SHAPE_CAPSULE &&
        is_on_canvas(frame, spot_of(stamp->shape.to)))
        particles_burst(&effects->particles,
                        (Particle){PARTICLE_DEBRIS,
                                   spot_of(stamp->shape.to),
                                   {0, -60},
                                   .life = 0.5F,
                                   .size = 0.6F,
                                   .colour = frame->theme->soil},
                        2, 90);
    if (stamp->action != STAMP_ERASE && is_on_canvas(frame, at))
        particles_burst(&effects->particles,
                        (Particle){PARTICLE_STAR, at, .life = 0.6F, .size = 0.7F, .colour = frame->theme->rim_light},
                        stamp->action == STAMP_FILL ? 10 : 3,
                        (float)min_int(max_int(bounds.width, bounds.height), 120) * 1.5F);
}

static void show_number(Effects *effects, const Frame *frame, const Event *event, int number)
{
    Colour colour =
        number > 0 ? GOOD : colour_lighter(frame_team_colour(frame, effects->units[event->unit].team), 0.45F);
    /* To one side, clear of the unit's tag. */
    float side = random_chance(&effects->particles.random, 50) ? 1 : -1;
    Spot drift = {side * particles_random(&effects->particles, 50, 75), -45};
    particles_add(&effects->particles, (Particle){PARTICLE_NUMBER,
                                                  {(float)event->at.x, (float)event->at.y - 6},
                                                  drift,
                                                  .life = 1.7F,
                                                  .size = event->amount >= 30  ? 26.0F
                                                          : event->amount >= 8 ? 20.0F
                                                                               : 15,
                                                  .colour = colour,
                                                  .number = number});
}

static void show_tracer(Effects *effects, const Event *event)
{
    static const Particle looks[TRACER_COUNT] = {
        [TRACER_BULLET] = {.life = 0.25F, .size = 1.4F, .colour = {0xff, 0xf3, 0xb0, 0xff}},
        [TRACER_BEAM] = {.life = 0.7F, .size = 6, .colour = {0x9f, 0xf0, 0xff, 0xff}},
        [TRACER_ROPE] = {.life = 0.3F, .size = 1.4F, .colour = {0xf2, 0xd4, 0x9b, 0xff}},
    };
    Particle tracer = looks[min_int(event->amount, TRACER_COUNT - 1)];
    tracer.kind = PARTICLE_TRACER;
    tracer.at = spot_of(event->at);
    tracer.velocity = spot_of(event->to);
    particles_add(&effects->particles, tracer);
}

static void show_gift(Effects *effects, const Frame *frame, const Event *event)
{
    Spot at = spot_of(event->at);
    particles_burst(&effects->particles, (Particle){PARTICLE_STAR, at, .life = 0.8F, .size = 0.8F, .colour = GOLD}, 10,
                    130);
    if (event->amount)
        show_number(effects, frame, event, event->amount);
    else
        particles_add(
            &effects->particles,
            (Particle){PARTICLE_GIFT, {at.x, at.y - 30}, {0, -60}, .life = 2, .size = 0.85F, .number = event->weapon});
}

static void show_flyover(Effects *effects, const Event *event)
{
    Spot velocity = {event->to.x < event->at.x ? -420.0F : 420, 0};
    particles_add(&effects->particles, (Particle){PARTICLE_PLANE, spot_add(spot_of(event->at), (Spot){0, -12}),
                                                  velocity, .life = 3, .size = 1, .colour = RGB(0x6f9a3e)});
}

static void foresee_blast(const Frame *frame, const Blast *blast)
{
    if (blast->crater_radius && !blast->is_silent)
        particles_foresee_fireball(frame, blast_radius(blast->crater_radius) / FIREBALL_RADIUS);
}

static void foresee_shell(const Frame *frame, int shell)
{
    const Effect *effect = &shell_get(shell)->effect;
    foresee_blast(frame, &effect->blast);
    foresee_blast(frame, &shell_get(effect->spawn.shell)->effect.blast);
}

void bursts_foresee(const Frame *frame)
{
    const View *view = &frame->scene->view;
    bool is_foreseen[MAX_SHELLS] = {0};
    FOR_EACH_SLOT_IN (slot, &view->present, SLOT_BODIES, SLOT_COUNT) {
        int shell = view->records[slot].body.shell;
        if (!is_foreseen[shell])
            foresee_shell(frame, shell);
        is_foreseen[shell] = true;
    }
    const UnitView *unit =
        view_unit(view, frame->viewer->unit != NONE ? frame->viewer->unit : scene_active_unit(frame->scene));
    if (unit) {
        foresee_blast(frame, &weapon_get(unit->weapon)->effect.blast);
        foresee_shell(frame, weapon_get(unit->weapon)->shell);
    }
    for (const Rubble *rubble = RUBBLE; rubble < RUBBLE + COUNT_OF(RUBBLE); rubble++)
        particles_foresee_debris(frame, piece_of(rubble, frame, (Spot){0}));
}

void bursts_show(Effects *effects, const Frame *frame, const Event *event)
{
    Spot at = spot_of(event->at);
    switch (event->kind) {
    case EVENT_STAMP:
        show_stamp(effects, frame, &event->stamp);
        break;
    case EVENT_EXPLOSION:
        show_explosion(effects, frame, event);
        break;
    case EVENT_FIRED:
        show_firing(effects, frame, event);
        break;
    case EVENT_TRACER:
        show_tracer(effects, event);
        break;
    case EVENT_GIFT:
        show_gift(effects, frame, event);
        break;
    case EVENT_FLYOVER:
        show_flyover(effects, event);
        break;
    case EVENT_TELEPORT:
        particles_burst(&effects->particles,
                        (Particle){PARTICLE_STAR, at, .life = 0.8F, .size = 0.9F, .colour = RGB(0x9fe4ff)}, 12, 130);
        break;
    case EVENT_HURT:
        effects->units[event->unit].hurt_at = frame->seconds;
        remarks_react(effects, frame, event);
        if (event->amount)
            show_number(effects, frame, event, -event->amount);
        break;
    case EVENT_DIED:
        show_death(effects, frame, event);
        break;
    case EVENT_SPLASH:
        show_splash(effects, frame, at, 0.7F);
        break;
    case EVENT_FIZZLE:
        particles_burst(&effects->particles, (Particle){PARTICLE_SMOKE, at, .life = 0.6F, .size = 0.35F}, 4, 50);
        break;
    case EVENT_TURN:
        effects->turn_began_at = frame->seconds;
        break;
    case EVENT_PROGRESS:
        particles_burst(&effects->particles,
                        (Particle){PARTICLE_STAR, at, .life = 1, .size = 1, .colour = event->amount ? GOLD : GOOD},
                        event->amount ? 30 : 8, 240);
        break;
    default:
        break;
    }
}
