/* What the land promises not to read or write. A plane is put behind pages that forbid it, so that to do so crashes. */
#include "support/arena.h"
#include "terrain/probe.h"

#include <sys/mman.h>

static const Shape HOLE = {SHAPE_CIRCLE, {500, ARENA_FLOOR}, .radius = 80};

typedef struct Fence {
    Terrain *terrain;
    int plane;
    uint64_t *words; /* the plane's own */
} Fence;

/* Until the fence is taken down, the plane is blank, and allows only that access. */
static Fence fence_put_up(Terrain *terrain, int plane, int access)
{
    Fence fence = {terrain, plane, terrain->planes[plane]};
    void *pages =
        mmap(NULL, terrain_plane_words(terrain) * sizeof(uint64_t), access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    terrain->planes[plane] = pages;
    return fence;
}

static void fence_take_down(Fence fence)
{
    munmap(fence.terrain->planes[fence.plane], terrain_plane_words(fence.terrain) * sizeof(uint64_t));
    fence.terrain->planes[fence.plane] = fence.words;
}

static void dig_hole(Terrain *terrain)
{
    Stamp stamp = stamp_erase(HOLE);
    stamp_apply(terrain, &stamp);
    assert_false(probe_shape(terrain, &HOLE));
}

static void dig_hole_and_undo_it(Terrain *terrain)
{
    terrain_begin_trial(terrain);
    dig_hole(terrain);
    terrain_undo_trial(terrain);
    assert_true(probe_shape(terrain, &HOLE));
}

TEST(a_material_that_the_map_does_not_have_is_never_looked_at)
{
    for (int plane = MATERIAL_ROCK; plane < MATERIAL_COUNT; plane++) {
        Map map = flat_map();
        Fence fence = fence_put_up(map.terrain, plane, PROT_NONE);
        Terrain *copy = terrain_copy(map.terrain);
        dig_hole_and_undo_it(map.terrain);
        assert_int_equal(terrain_hash(map.terrain), terrain_hash(copy));
        assert_int_equal(probe_material(map.terrain, shape_bounds(&HOLE)), MATERIAL_LAND);
        fence_take_down(fence);
        terrain_destroy(copy);
        map_destroy(&map);
    }
}

TEST(the_blank_parts_of_a_material_are_never_written_to)
{
    Map map = flat_map();
    terrain_set_bit(map.terrain, MATERIAL_ICE, 0, ARENA_FLOOR);
    Fence fence = fence_put_up(map.terrain, MATERIAL_ICE, PROT_READ);
    dig_hole_and_undo_it(map.terrain);
    fence_take_down(fence);
    map_destroy(&map);
}

TEST(land_that_has_not_changed_is_not_hashed_again_even_after_a_trial)
{
    Map map = flat_map();
    uint64_t hash = terrain_hash(map.terrain);
    dig_hole_and_undo_it(map.terrain);
    Fence fence = fence_put_up(map.terrain, PLANE_LAND, PROT_NONE);
    assert_int_equal(terrain_hash(map.terrain), hash);
    fence_take_down(fence);
    map_destroy(&map);
}

TEST(a_stamp_that_misses_the_map_is_no_change)
{
    Map map = flat_map();
    uint32_t revision = map.terrain->revision;
    Stamp stamp = stamp_fill(shape_circle((Point){-20, 500}, 9), MATERIAL_ICE);
    assert_true(rect_is_empty(stamp_apply(map.terrain, &stamp)));
    assert_int_equal(map.terrain->revision, revision);
    assert_false(terrain_uses(map.terrain, MATERIAL_ICE));
    map_destroy(&map);
}

RUN_TESTS(CASE(a_material_that_the_map_does_not_have_is_never_looked_at),
          CASE(the_blank_parts_of_a_material_are_never_written_to),
          CASE(land_that_has_not_changed_is_not_hashed_again_even_after_a_trial),
          CASE(a_stamp_that_misses_the_map_is_no_change))
