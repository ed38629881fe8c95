/* Short-lived things that are only drawn: fire, smoke, debris, numbers. */
#pragma once

#include "view/frame.h"

enum {
    MAX_PARTICLES = 600
};

typedef enum ParticleKind {
    PARTICLE_SMOKE,
    PARTICLE_SPARK,
    PARTICLE_SOOT,
    PARTICLE_EMBER, /* leaves soot */
    PARTICLE_DEBRIS,
    PARTICLE_DROP,
    PARTICLE_STAR,
    PARTICLE_SPLASH,
    PARTICLE_MUZZLE,
    PARTICLE_SWIPE,
    PARTICLE_PLANE,
    PARTICLE_DROWNER,
    PARTICLE_GLOW,
    PARTICLE_RING, /* `size` is the radius that it reaches */
    PARTICLE_FIREBALL,
    PARTICLE_TRACER,
    PARTICLE_NUMBER,
    PARTICLE_GIFT, /* `number` is the weapon */
    PARTICLE_KIND_COUNT,
} ParticleKind;

typedef struct Particle {
    ParticleKind kind;
    Spot at;
    Spot velocity;   /* world pixels a second; for a tracer, its other end */
    float age, life; /* seconds */
    float size;      /* multiplies its art */
    float radians;
    Colour colour;
    int32_t number;
} Particle;

typedef struct Particles {
    Random random;
    int32_t count;
    Particle items[MAX_PARTICLES];
} Particles;

void particles_add(Particles *particles, Particle particle);

/* Several like the model, flying off in all directions at up to `speed`, with lives of up to the model's. */
void particles_burst(Particles *particles, Particle model, int count, float speed);

float particles_random(Particles *particles, float low, float high);

void particles_advance(Particles *particles, const Frame *frame);

/* See sprite_foresee. Debris has many shapes and turns, so each frame offers another. */
void particles_foresee_fireball(const Frame *frame, float size);
void particles_foresee_debris(const Frame *frame, Particle model);

/* Those of the kinds from `first` to `last`. */
void particles_draw(const Particles *particles, const Frame *frame, ParticleKind first, ParticleKind last);
