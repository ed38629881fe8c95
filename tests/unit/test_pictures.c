/* Pictures as maps. */
#include "base/memory.h"
#include "base/text.h"
#include "files/map_file.h"
#include "files/picture_map.h"
#include "rules/spawn.h"
#include "support/arena.h"
#include "support/easel.h"
#include "support/scratch.h"
#include "terrain/probe.h"
#include "terrain/stamp.h"

#include <fcntl.h>
#include <png.h>
#include <unistd.h>
#include <zlib.h>

static Map load(const char *path)
{
    Map map;
    Error error;
    assert_ok(map_load(path, 0, &map, &error));
    return map;
}

static Rgba black_that_fades_in(int x, int y)
{
    (void)y;
    return (Rgba){0, 0, 0, (uint8_t)min_int(x, 200)};
}

static Rgba barely_lit_floor(int x, int y)
{
    (void)x;
    return (Rgba){y >= 10, 0, 0, 200};
}

static Rgba stripes_of_materials(int x, int y)
{
    static const Rgba stripes[] = {
        {255, 255, 255, 0}, {255, 0, 0, 255}, {0, 0, 255, 255}, {0, 255, 0, 255}, {0, 0, 0, 255}};
    (void)y;
    return stripes[x / 10];
}

static Rgba one_speck(int x, int y)
{
    return (Rgba){255, 255, 255, x == 500 && y == 300 ? 255 : 0};
}

TEST(with_any_clear_pixel_land_is_what_is_half_opaque_even_if_it_is_black)
{
    static const uint32_t formats[] = {PNG_FORMAT_RGBA, PNG_FORMAT_GA};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        Map map = load(easel_paint("fade.png", 256, 4, formats[i], black_that_fades_in));
        assert_int_equal(land_pixels(map.terrain), 128 * 4);
        assert_true(probe_pixel(map.terrain, (Point){128, 0}) && !probe_pixel(map.terrain, (Point){127, 0}));
        assert_true(bytes_are_png(buffer_bytes(&map.art)));
        map_destroy(&map);
    }
}

TEST(with_no_clear_pixel_land_is_what_is_not_pure_black)
{
    static const uint32_t formats[] = {PNG_FORMAT_RGBA, PNG_FORMAT_RGB, PNG_FORMAT_GRAY};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        Map map = load(easel_paint("dim.PNG", 70, 16, formats[i], barely_lit_floor));
        assert_int_equal(land_pixels(map.terrain), 70 * 6);
        map_destroy(&map);
    }
}

TEST(in_a_folder_the_mask_gives_the_land_and_the_picture_only_the_art)
{
    assert_int_equal(shell("mkdir folder")->status, 0);
    Map map;
    Error error;
    assert_fails_with(map_load(scratch_path("folder"), 0, &map, &error), "map.png, mask.png or both");
    easel_paint("folder/Mask.png", 50, 8, PNG_FORMAT_RGBA, stripes_of_materials);
    for (int has_art = 0; has_art <= 1; has_art++) {
        map = load(scratch_path("folder/"));
        assert_int_equal(land_pixels(map.terrain), 40 * 8);
        static const Material materials[] = {MATERIAL_ROCK, MATERIAL_ICE, MATERIAL_BOUNCY};
        for (int i = 0; i < COUNT_OF(materials); i++)
            for (int x = 15; x < 50; x += 10)
                assert_int_equal(probe_plane_pixel(map.terrain, (int)materials[i], (Point){x, 4}), x / 10 == i + 1);
        assert_int_equal(map.art.size > 0, has_art);
        map_destroy(&map);
        easel_paint("folder/map.png", 50, 8, PNG_FORMAT_RGBA, black_that_fades_in);
    }
}

TEST(room_is_made_for_the_units_on_a_map_with_almost_no_land)
{
    Rules rules = preset("turns");
    Arena *arena = arena_on(load(easel_paint("speck.png", 1200, 600, PNG_FORMAT_RGBA, one_speck)), &rules, 2, 1);
    arena_run(arena, 200);
    assert_int_equal(match_team_health(&arena->match, 0) + match_team_health(&arena->match, 1), 800);
    assert_nothing_is_buried(&arena->match.world, arena->map.terrain);
    arena_destroy(arena);
}

static void assert_refused(const Buffer *png, size_t size, const char *cause)
{
    Map map;
    Error error;
    assert_ok(file_write(scratch_path("bad.png"), (Bytes){png->data, size}, &error));
    assert_fails_with(map_load(scratch_path("bad.png"), 0, &map, &error), cause);
    assert_contains(error.message, "bad.png");
}

/* The header's size is at byte 16, and its checksum at 29. */
static void claim_size(Buffer *png, uint32_t width, uint32_t height)
{
    png_save_uint_32(png->data + 16, width);
    png_save_uint_32(png->data + 20, height);
    png_save_uint_32(png->data + 29, (png_uint_32)crc32(0, png->data + 12, 17));
}

TEST(an_oversized_or_damaged_picture_is_refused_with_the_cause)
{
    Buffer png = {0};
    Error error;
    assert_ok(file_read(easel_paint("good.png", 64, 400, PNG_FORMAT_RGBA, speckled_ground), 1 << 20, &png, &error));
    assert_refused(&png, png.size / 2, "cut short");
    assert_refused(&png, png.size - 1, "cut short");
    png.data[png.size / 2] ^= 1;
    assert_refused(&png, png.size, "damaged");
    claim_size(&png, 32001, 1);
    assert_refused(&png, png.size, "32001 x 1");
    claim_size(&png, 9000, 9000);
    assert_refused(&png, png.size, "9000 x 9000");
    claim_size(&png, INT32_MAX, INT32_MAX);
    assert_refused(&png, png.size, "2147483647");
    buffer_destroy(&png);
}

TEST(a_damaged_picture_prints_nothing)
{
    Buffer png = {0};
    Error error;
    buffer_append(&png, "\x89PNG\r\n\x1a\n", 8);
    const char *printed = scratch_write("printed", "");
    int usual = dup(STDERR_FILENO);
    int file = open(printed, O_WRONLY | O_CLOEXEC);
    assert_int_equal(dup2(file, STDERR_FILENO), STDERR_FILENO);
    bool is_read = picture_map_parse(&png, &(Map){0}, &error);
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(file);
    assert_fails_with(is_read, "cut short");
    assert_string_equal(text_of_file(printed), "");
    assert_false(bytes_are_png((Bytes){png.data, 7}));
    buffer_destroy(&png);
}

TEST(a_picture_is_known_by_its_bytes_or_else_by_its_name)
{
    Map map = load(easel_paint("nameless", 70, 16, PNG_FORMAT_RGB, barely_lit_floor));
    assert_int_equal(land_pixels(map.terrain), 70 * 6);
    map_destroy(&map);
    Error error;
    assert_fails_with(map_load(scratch_write("photo.jpg", "###"), 0, &map, &error), "export it as PNG");
}

TEST(a_folders_notes_are_read_and_its_art_is_checked)
{
    assert_int_equal(shell("mkdir noted && echo 'spawn = 5 5' >noted/map.ini")->status, 0);
    easel_paint("noted/mask.png", 50, 8, PNG_FORMAT_RGBA, stripes_of_materials);
    Map map = load(scratch_path("noted"));
    assert_int_equal(map.layout.spawn_count, 1);
    map_destroy(&map);
    Error error;
    scratch_write("noted/map.png", "no picture");
    assert_fails_with(map_load(scratch_path("noted"), 0, &map, &error), "map.png: this is not a PNG");
}

TEST(a_folder_with_no_mask_takes_its_land_from_the_picture)
{
    assert_int_equal(shell("mkdir unmasked")->status, 0);
    easel_paint("unmasked/map.png", 70, 16, PNG_FORMAT_RGB, barely_lit_floor);
    Map map = load(scratch_path("unmasked"));
    assert_int_equal(land_pixels(map.terrain), 70 * 6);
    assert_true(bytes_are_png(buffer_bytes(&map.art)));
    map_destroy(&map);
}

TEST(the_notes_beside_a_folder_have_its_whole_name)
{
    assert_int_equal(shell("mkdir fort.v2 && echo 'theme = ember' >fort.v2.ini")->status, 0);
    easel_paint("fort.v2/mask.png", 50, 8, PNG_FORMAT_RGBA, stripes_of_materials);
    Map map = load(scratch_path("fort.v2/"));
    assert_string_equal(map.layout.theme, "ember");
    map_destroy(&map);
}

TEST(a_bad_file_in_a_folder_is_named_with_the_cause)
{
    static const char *const cases[][2] = {
        {"mkdir map.png", "map.png: Is a directory"},
        {"rm mask.png && mkdir mask.png", "mask.png: Is a directory"},
        {"echo text >mask.png", "mask.png: this is not a PNG"},
        {"echo 'spawn = 5' >map.ini", "map.ini:1: expected 'spawn = X Y'"},
    };
    easel_paint("mask.png", 50, 8, PNG_FORMAT_RGBA, stripes_of_materials);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(shell("rm -rf bad && mkdir bad && cp mask.png bad && cd bad && %s", cases[i][0])->status, 0);
        Error error;
        assert_fails_with(map_load(scratch_path("bad"), 0, &(Map){0}, &error), cases[i][1]);
    }
}

static uint32_t scenery_of(const char *name, Painter *painter)
{
    Map map = load(easel_paint(name, 50, 16, PNG_FORMAT_RGBA, painter));
    uint32_t seed = map.layout.scenery_seed;
    map_destroy(&map);
    return seed;
}

TEST(a_pictures_scenery_follows_from_its_land)
{
    assert_int_equal(scenery_of("one.png", barely_lit_floor), scenery_of("two.png", barely_lit_floor));
    assert_int_not_equal(scenery_of("one.png", barely_lit_floor), scenery_of("one.png", stripes_of_materials));
}

/* Three pixels wide, so that one pass of the interlacing is empty. The top five of its nine rows are black. */
static const char *write_interlaced(int depth, int colour_type, png_color_16 *clear_colour)
{
    const char *path = scratch_path("interlaced.png");
    FILE *file = fopen(path, "wb");
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_info *info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 3, 9, depth, colour_type, PNG_INTERLACE_ADAM7, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (colour_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{0, 0, 0}, {9, 9, 9}}, 2);
    if (clear_colour)
        png_set_tRNS(png, info, NULL, 0, clear_colour);
    uint8_t black[6] = {0};
    uint8_t lit[6] = {255, 255, 255, 255, 255, 255};
    png_set_rows(png, info, (uint8_t *[]){black, black, black, black, black, lit, lit, lit, lit});
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return path;
}

TEST(an_interlaced_picture_of_any_depth_gives_the_same_land)
{
    Map few = load(write_interlaced(1, PNG_COLOR_TYPE_PALETTE, NULL));
    Map deep = load(write_interlaced(16, PNG_COLOR_TYPE_GRAY, NULL));
    assert_int_equal(land_pixels(few.terrain), 3 * 4);
    assert_true(probe_pixel(few.terrain, (Point){2, 5}) && !probe_pixel(few.terrain, (Point){2, 4}));
    assert_same_land(few.terrain, deep.terrain);
    map_destroy(&few);
    map_destroy(&deep);
}

TEST(a_colour_that_is_marked_as_clear_is_air)
{
    Map map = load(write_interlaced(8, PNG_COLOR_TYPE_GRAY, &(png_color_16){.gray = 255}));
    assert_int_equal(land_pixels(map.terrain), 3 * 5);
    map_destroy(&map);
}

TEST(land_is_written_as_a_picture_with_clear_air_and_a_colour_for_each_material)
{
    Terrain *terrain = terrain_create(MATERIAL_COUNT + 1, 1);
    for (int x = 0; x < MATERIAL_COUNT; x++) {
        Stamp stamp = stamp_fill(shape_rect((Rect){x, 0, 1, 1}), (Material)x);
        stamp_apply(terrain, &stamp);
    }
    map_set_backing(&(Map){terrain});
    Error error;
    assert_fails_with(png_write_land(scratch_path("absent/land.png"), terrain, &error), "land.png: No such file");
    assert_ok(png_write_land(scratch_path("land.png"), terrain, &error));
    terrain_destroy(terrain);

    Rgba pixels[MATERIAL_COUNT + 1];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, scratch_path("land.png")));
    assert_true(image.width == MATERIAL_COUNT + 1 && image.height == 1);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    for (int x = 0; x < COUNT_OF(pixels); x++) {
        assert_int_equal(pixels[x].a, x < MATERIAL_COUNT ? 255 : 0);
        for (int other = 0; other < x; other++)
            assert_memory_not_equal(&pixels[x], &pixels[other], sizeof(Rgba));
    }
}

static Rgba lowest_of_100_rows(int x, int y)
{
    (void)x;
    return (Rgba){255, 255, 255, y == 99 ? 255 : 0};
}

TEST(a_unit_can_start_on_a_pictures_lowest_row)
{
    Arena *arena = NEW(Arena);
    arena->map = load(easel_paint("low.png", 200, 100, PNG_FORMAT_RGBA, lowest_of_100_rows));
    arena->match.world.water_level = arena->map.layout.water_level;
    Sim sim = arena_sim(arena);
    Point corner;
    assert_true(spawn_find_ground(&sim, 0, &corner));
    assert_int_equal(corner.y + UNIT_HEIGHT, 99);
    arena_destroy(arena);
}

TEST(land_that_is_written_as_a_picture_loads_as_the_same_land)
{
    Map map = load(easel_paint("ground.png", 64, 400, PNG_FORMAT_RGBA, speckled_ground));
    Error error;
    assert_ok(png_write_land(scratch_path("copy.png"), map.terrain, &error));
    Map copy = load(scratch_path("copy.png"));
    assert_same_land(copy.terrain, map.terrain);
    map_destroy(&copy);
    map_destroy(&map);
}

static void append_png_bytes(png_struct *png, png_byte *data, size_t size)
{
    buffer_append(png_get_io_ptr(png), data, size);
}

TEST(an_interlaced_picture_gives_the_same_land_as_it_shows)
{
    enum {
        WIDTH = 67,
        HEIGHT = 13
    };
    png_byte pixels[HEIGHT][WIDTH];
    png_byte *rows[HEIGHT];
    Random random = {4};
    for (int y = 0; y < HEIGHT; y++) {
        rows[y] = pixels[y];
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] = random_chance(&random, 50) ? 200 : 0;
    }
    Buffer file = {0};
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_info *info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_png_bytes, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);

    Map map;
    Error error;
    assert_ok(picture_map_parse(&file, &map, &error));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(probe_pixel(map.terrain, (Point){x, y}), pixels[y][x] != 0);
    map_destroy(&map);
}

RUN_TESTS(CASE(with_any_clear_pixel_land_is_what_is_half_opaque_even_if_it_is_black),
          CASE(with_no_clear_pixel_land_is_what_is_not_pure_black),
          CASE(in_a_folder_the_mask_gives_the_land_and_the_picture_only_the_art),
          CASE(room_is_made_for_the_units_on_a_map_with_almost_no_land),
          CASE(an_oversized_or_damaged_picture_is_refused_with_the_cause), CASE(a_damaged_picture_prints_nothing),
          CASE(a_picture_is_known_by_its_bytes_or_else_by_its_name),
          CASE(a_folders_notes_are_read_and_its_art_is_checked),
          CASE(a_folder_with_no_mask_takes_its_land_from_the_picture),
          CASE(the_notes_beside_a_folder_have_its_whole_name), CASE(a_bad_file_in_a_folder_is_named_with_the_cause),
          CASE(a_pictures_scenery_follows_from_its_land), CASE(an_interlaced_picture_of_any_depth_gives_the_same_land),
          CASE(a_colour_that_is_marked_as_clear_is_air),
          CASE(land_is_written_as_a_picture_with_clear_air_and_a_colour_for_each_material),
          CASE(a_unit_can_start_on_a_pictures_lowest_row),
          CASE(land_that_is_written_as_a_picture_loads_as_the_same_land),
          CASE(an_interlaced_picture_gives_the_same_land_as_it_shows))
