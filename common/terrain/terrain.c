#include "terrain/terrain.h"

#include "base/memory.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef uint64_t TileWords[TILE_SIZE];

typedef struct SavedTile {
    int32_t tile;
    bool was_hashed;
    TileWords planes[MATERIAL_COUNT];
} SavedTile;

struct Trial {
    bool is_open;
    uint32_t used_planes, revision;
    bool *tile_is_saved;
    int32_t saved_count;
    SavedTile *saved; /* room for every tile, so that a step never allocates; only what is used costs memory */
};

const char *material_name(int material)
{
    static const char *const names[MATERIAL_COUNT] = {"land", "rock", "girder", "ice", "bouncy", "deadly"};
    return names[material];
}

bool terrain_check_size(int64_t width, int64_t height, Error *error)
{
    if (width < 1 || height < 1 || width > MAX_TERRAIN_SIDE || height > MAX_TERRAIN_SIDE ||
        width * height > MAX_TERRAIN_PIXELS)
        return error_set(error, "the size %lld x %lld is outside the limit of 1 to %d pixels a side and %d megapixels",
                         (long long)width, (long long)height, MAX_TERRAIN_SIDE, MAX_TERRAIN_PIXELS >> 20);
    return true;
}

static int tile_count(const Terrain *terrain)
{
    return terrain->columns * terrain->rows;
}

Terrain *terrain_create(int width, int height)
{
    Terrain *terrain = NEW(Terrain);
    terrain->width = width;
    terrain->height = height;
    terrain->columns = (width + TILE_SIZE - 1) / TILE_SIZE;
    terrain->rows = (height + TILE_SIZE - 1) / TILE_SIZE;
    terrain->used_planes = 1U << PLANE_LAND;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        terrain->planes[plane] = NEW_ARRAY(uint64_t, terrain_plane_words(terrain));
    terrain->tile_hashes = NEW_ARRAY(uint64_t, tile_count(terrain));
    terrain->tile_is_hashed = NEW_ARRAY(bool, tile_count(terrain));
    return terrain;
}

Terrain *terrain_copy(const Terrain *terrain)
{
    Terrain *copy = terrain_create(terrain->width, terrain->height);
    copy->is_walled = terrain->is_walled;
    copy->used_planes = terrain->used_planes;
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (terrain_uses(terrain, plane))
            memcpy(copy->planes[plane], terrain->planes[plane], terrain_plane_words(terrain) * sizeof(uint64_t));
    return copy;
}

void terrain_destroy(Terrain *terrain)
{
    if (!terrain)
        return;
    if (terrain->trial) {
        free(terrain->trial->saved);
        free(terrain->trial->tile_is_saved);
        free(terrain->trial);
    }
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        free(terrain->planes[plane]);
    free(terrain->tile_hashes);
    free(terrain->tile_is_hashed);
    free(terrain);
}

static uint64_t *tile_words(const Terrain *terrain, int plane, int tile)
{
    return terrain->planes[plane] + (ptrdiff_t)tile * TILE_SIZE;
}

/* Writing only what differs leaves the blank pages of a sparse plane untouched. */
static void write_tile(Terrain *terrain, int plane, int tile, const TileWords words)
{
    if (memcmp(tile_words(terrain, plane, tile), words, sizeof(TileWords)) != 0)
        memcpy(tile_words(terrain, plane, tile), words, sizeof(TileWords));
}

static void save_tile(Terrain *terrain, int tile)
{
    Trial *trial = terrain->trial;
    SavedTile *saved = &trial->saved[trial->saved_count++];
    trial->tile_is_saved[tile] = true;
    saved->tile = tile;
    saved->was_hashed = terrain->tile_is_hashed[tile];
    for (int plane = 0; plane < MATERIAL_COUNT; plane++)
        if (trial->used_planes >> plane & 1)
            memcpy(saved->planes[plane], tile_words(terrain, plane, tile), sizeof(TileWords));
}

void terrain_will_change(Terrain *terrain, Rect area)
{
    bool in_trial = terrain->trial && terrain->trial->is_open;
    terrain->revision++;
    for (int row = area.y / TILE_SIZE; row <= (area.y + area.height - 1) / TILE_SIZE; row++) {
        for (int column = area.x / TILE_SIZE; column <= (area.x + area.width - 1) / TILE_SIZE; column++) {
            int tile = row * terrain->columns + column;
            if (in_trial && !terrain->trial->tile_is_saved[tile])
                save_tile(terrain, tile);
            terrain->tile_is_hashed[tile] = false;
        }
    }
}

/* A blank plane adds nothing, so the hash does not depend on which planes are marked as used. */
static uint64_t hash_tile(const Terrain *terrain, int tile)
{
    uint64_t hash = 0;
    for (int plane = 0; plane < MATERIAL_COUNT; plane++) {
        if (!terrain_uses(terrain, plane))
            continue;
        TileWords words;
        uint64_t any = 0;
        for (int y = 0; y < TILE_SIZE; y++) {
            words[y] = htole64(tile_words(terrain, plane, tile)[y]);
            any |= words[y];
        }
        if (any)
            hash ^= XXH3_64bits_withSeed(words, sizeof words, (uint64_t)tile << 8 | (uint64_t)plane);
    }
    return hash;
}

uint64_t terrain_hash(Terrain *terrain)
{
    for (int tile = 0; tile < tile_count(terrain); tile++) {
        if (terrain->tile_is_hashed[tile])
            continue;
        uint64_t hash = hash_tile(terrain, tile);
        terrain->hash ^= terrain->tile_hashes[tile] ^ hash;
        terrain->tile_hashes[tile] = hash;
        terrain->tile_is_hashed[tile] = true;
    }
    return terrain->hash;
}

void terrain_begin_trial(Terrain *terrain)
{
    if (!terrain->trial) {
        terrain->trial = NEW(Trial);
        terrain->trial->tile_is_saved = NEW_ARRAY(bool, tile_count(terrain));
        terrain->trial->saved = NEW_ARRAY(SavedTile, tile_count(terrain));
    }
    terrain->trial->is_open = true;
    terrain->trial->used_planes = terrain->used_planes;
    terrain->trial->revision = terrain->revision;
}

void terrain_undo_trial(Terrain *terrain)
{
    static const TileWords blank;
    Trial *trial = terrain->trial;
    for (const SavedTile *saved = trial->saved; saved < trial->saved + trial->saved_count; saved++) {
        for (int plane = 0; plane < MATERIAL_COUNT; plane++)
            if (terrain_uses(terrain, plane))
                write_tile(terrain, plane, saved->tile, trial->used_planes >> plane & 1 ? saved->planes[plane] : blank);
        terrain->tile_is_hashed[saved->tile] = saved->was_hashed;
        trial->tile_is_saved[saved->tile] = false;
    }
    trial->saved_count = 0;
    trial->is_open = false;
    terrain->used_planes = trial->used_planes;
    terrain->revision = trial->revision;
}
