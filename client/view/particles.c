#include "view/particles.h"

#include "base/text.h"
#include "draw/label.h"
#include "draw/shapes.h"
#include "draw/sprite.h"

enum {
    RING_SIDES = 40,
    DEBRIS_SHAPES = 3,
    SPIN_STEPS = 8,
};

static const float PUFF_SECONDS = 0.02F;

static const char *const FIREBALLS[] = {"fireball1", "fireball2", "fireball3", "fireball4", "fireball5"};

typedef struct ParticleType {
    const char *folder, *art;
    float gravity; /* world pixels a second, each second */
    float drag;    /* the share of its speed lost in a second, roughly */
    float wind;
    float growth;    /* by the end of its life */
    float fade_from; /* the share of its life after which it fades */
    bool points_ahead;
    float spin;
} ParticleType;

static const ParticleType TYPES[PARTICLE_KIND_COUNT] = {
    [PARTICLE_SMOKE] = {"art/fx", "smoke", -26, 2.5F, 1, 1.1F, 0},
    [PARTICLE_SPARK] = {"art/fx", "spark", 260, 1.2F, .growth = -0.6F, .fade_from = 1},
    [PARTICLE_SOOT] = {"art/fx", "soot", -26, 2.5F, 1, -0.5F, 0.3F},
    [PARTICLE_EMBER] = {"art/fx", "spark", 520, 0.9F, .growth = -0.5F, .fade_from = 1},
    [PARTICLE_DEBRIS] = {"art/fx", "debris", 620, 0.3F, .fade_from = 0.8F, .spin = 9},
    [PARTICLE_DROP] = {"art/fx", "drop", 620, 0.3F, .fade_from = 0.8F, .points_ahead = true},
    [PARTICLE_STAR] = {"art/fx", "star", 60, 2, .growth = -0.7F, .fade_from = 1},
    [PARTICLE_SPLASH] = {"art/fx", "splash", .growth = 0.6F, .fade_from = 0.4F},
    [PARTICLE_MUZZLE] = {"art/fx", "muzzle", .fade_from = 1},
    [PARTICLE_SWIPE] = {"art/fx", "swipe", .fade_from = 0.3F},
    [PARTICLE_PLANE] = {"art/fx", "plane", .fade_from = 0.9F},
    [PARTICLE_DROWNER] = {"art/unit", "drown", .fade_from = 0.7F},
    [PARTICLE_GLOW] = {"art/fx", "glow", .fade_from = 0},
    [PARTICLE_RING] = {.fade_from = 0.2F},
    [PARTICLE_FIREBALL] = {"art/fx", .fade_from = 0.8F},
    [PARTICLE_TRACER] = {.fade_from = 0},
    [PARTICLE_NUMBER] = {.drag = 1.6F, .fade_from = 0.75F},
    [PARTICLE_GIFT] = {"art/icon", .drag = 1.6F, .fade_from = 0.75F},
};

/* When there are many, the smoke and sparks thin out, which keeps the worst frame cheap. */
void particles_add(Particles *particles, Particle particle)
{
    bool is_minor = particle.kind <= PARTICLE_STAR;
    if (is_minor && random_between(&particles->random, MAX_PARTICLES / 5, MAX_PARTICLES * 3 / 4) < particles->count)
        return;
    if (particles->count < MAX_PARTICLES)
        particles->items[particles->count++] = particle;
}

float particles_random(Particles *particles, float low, float high)
{
    return low + (high - low) * scatter(random_next(&particles->random));
}

void particles_burst(Particles *particles, Particle model, int count, float speed)
{
    for (int i = 0; i < count; i++) {
        Particle particle = model;
        particle.radians = particles_random(particles, 0, TURN);
        particle.velocity = spot_along(model.velocity, particle.radians, speed * particles_random(particles, 0.3F, 1));
        particle.life *= particles_random(particles, 0.55F, 1);
        particle.number = i;
        particles_add(particles, particle);
    }
}

static void trail_embers(Particles *particles, float step)
{
    for (int i = 0; i < particles->count; i++) {
        const Particle *ember = &particles->items[i];
        if (ember->kind == PARTICLE_EMBER && fmodf(ember->age, PUFF_SECONDS) + step >= PUFF_SECONDS)
            particles_add(particles, (Particle){PARTICLE_SOOT, ember->at, .life = 0.45F,
                                                .size = 0.55F - 0.3F * ember->age / ember->life});
    }
}

void particles_advance(Particles *particles, const Frame *frame)
{
    float step = frame->elapsed;
    float wind = (float)fixed_to_double(frame_status(frame)->wind) * 1500;
    int kept = 0;
    trail_embers(particles, step);
    for (int i = 0; i < particles->count; i++) {
        Particle particle = particles->items[i];
        const ParticleType *type = &TYPES[particle.kind];
        particle.age += step;
        if (particle.kind != PARTICLE_TRACER) {
            particle.velocity =
                spot_scale(spot_add(particle.velocity, (Spot){wind * type->wind * step, type->gravity * step}),
                           expf(-type->drag * step));
            particle.at = spot_add(particle.at, spot_scale(particle.velocity, step));
        }
        if (particle.age < particle.life)
            particles->items[kept++] = particle;
    }
    particles->count = kept;
}

/* To one of a few sizes, since each size is a picture of its own. */
static float stepped(float size)
{
    return exp2f(roundf(log2f(fmaxf(size, 0.1F)) * 4) / 4);
}

static Sprite sprite_of(const Particle *particle, const Frame *frame, float fade)
{
    static const char *const debris[DEBRIS_SHAPES] = {"debris1", "debris2", "debris3"};
    const ParticleType *type = &TYPES[particle->kind];
    float share = particle->age / particle->life;
    Sprite sprite = {type->folder, type->art,
                     stepped(particle->size * (1 + type->growth * share)) * frame->camera->scale,
                     .tint = particle->colour, .fade = fade};
    if (particle->kind == PARTICLE_FIREBALL)
        sprite.name = FIREBALLS[clamp_int((int)(powf(share, 0.75F) * 5), !frame->viewer->allows_flashes, 4)];
    if (particle->kind == PARTICLE_DEBRIS)
        sprite.name = debris[particle->number % DEBRIS_SHAPES];
    if (particle->kind == PARTICLE_GIFT)
        sprite.name = weapon_get(particle->number)->key;
    if (particle->kind == PARTICLE_SMOKE)
        sprite.fade = 0.25F + 0.75F * fade;
    if (type->spin > 0 || type->points_ahead || particle->kind == PARTICLE_MUZZLE || particle->kind == PARTICLE_SWIPE) {
        sprite.radians =
            type->points_ahead ? spot_heading(particle->velocity) : particle->radians + type->spin * particle->age;
        sprite.turn_steps = type->spin > 0 ? SPIN_STEPS : 24;
    }
    sprite.is_mirrored = particle->kind == PARTICLE_PLANE && particle->velocity.x < 0;
    return sprite;
}

void particles_foresee_fireball(const Frame *frame, float size)
{
    Sprite sprite = sprite_of(&(Particle){PARTICLE_FIREBALL, .life = 1, .size = size}, frame, 0);
    for (int stage = 0; stage < COUNT_OF(FIREBALLS); stage++) {
        sprite.name = FIREBALLS[stage];
        sprite_foresee(frame->canvas, sprite);
    }
}

void particles_foresee_debris(const Frame *frame, Particle model)
{
    model.number = (int)(frame->canvas->frame % DEBRIS_SHAPES);
    int64_t turn = frame->canvas->frame / DEBRIS_SHAPES % SPIN_STEPS;
    model.radians = TURN * (float)turn / SPIN_STEPS;
    sprite_foresee(frame->canvas, sprite_of(&model, frame, 0));
}

static void draw_ring(const Particle *particle, const Frame *frame, float fade)
{
    float left = 1 - particle->age / particle->life;
    float radius = particle->size * (1 - 0.6F * left * left) * frame->camera->scale;
    Spot centre = frame_place(frame, particle->at);
    for (int side = 0; side < RING_SIDES; side++)
        draw_line(frame->canvas, spot_along(centre, TURN * (float)side / RING_SIDES, radius),
                  spot_along(centre, TURN * (float)(side + 1) / RING_SIDES, radius),
                  (1 + 4 * left) * frame->camera->scale, colour_faded(particle->colour, 0.7F * (1 - fade)));
}

void particles_draw(const Particles *particles, const Frame *frame, ParticleKind first, ParticleKind last)
{
    for (const Particle *particle = particles->items; particle < particles->items + particles->count; particle++) {
        if (particle->kind < first || particle->kind > last || particle->age < 0)
            continue;
        float fade_from = TYPES[particle->kind].fade_from;
        float fade =
            fade_from < 1 ? clamp_float((particle->age / particle->life - fade_from) / (1 - fade_from), 0, 1) : 0;
        Spot at = frame_place(frame, particle->at);
        if (particle->kind == PARTICLE_TRACER) {
            draw_line(frame->canvas, at, frame_place(frame, particle->velocity), particle->size * frame->camera->scale,
                      colour_faded(particle->colour, 1 - fade));
        } else if (particle->kind == PARTICLE_RING) {
            draw_ring(particle, frame, fade);
        } else if (particle->kind == PARTICLE_NUMBER) {
            char text[16];
            TEXT_FORMAT(text, "%+d", particle->number);
            draw_label(frame->canvas,
                       (LabelStyle){particle->size * frame->viewer->label_scale,
                                    colour_faded(particle->colour, 1 - fade), ALIGN_CENTRE, true},
                       at, text);
        } else {
            draw_sprite(frame->canvas, sprite_of(particle, frame, fade), at);
        }
    }
}
