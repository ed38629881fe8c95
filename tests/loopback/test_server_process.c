/* The real server, as a process of its own, with real client cores on the real clock. */
#include "base/memory.h"
#include "base/text.h"
#include "core/client.h"
#include "lab/server_process.h"

#include "support/scratch.h"

#include <png.h>
#include <signal.h>

static void assert_match_passes(const char *options, int least_explosions)
{
    const ShellResult *result = shell("craterfall-lab match %s", options);
    if (result->status != 0)
        fail_msg("%s", result->output);
    json_t *line = last_json(result->output);
    assert_true(json_field(line, "terrain_match") == 1 && json_field(line, "repairs") == 0);
    assert_between(json_field(line, "explosions"), least_explosions, 1000);
    json_decref(line);
}

static Buffer pixels_of(const char *name)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    Buffer pixels = {0};
    assert_true(png_image_begin_read_from_file(&image, scratch_path(name)));
    image.format = PNG_FORMAT_RGBA;
    pixels.size = (size_t)image.width * image.height * 4;
    pixels.data = memory_new(pixels.size, 1);
    assert_true(png_image_finish_read(&image, NULL, pixels.data, 0, NULL));
    return pixels;
}

TEST(with_a_tenth_of_datagrams_dropped_every_client_has_the_servers_land_to_the_pixel)
{
    assert_match_passes(
        "--rules realtime --map island:2048x768 --players 4 --seconds 7 --late-join 4 --loss 10 --seed 4 --dump dump",
        4);
    assert_int_equal(shell("craterfall-lab map island:2048x768 --seed 4 --png fresh.png")->status, 0);
    Buffer server = pixels_of("dump/server.png");
    for (int i = NONE; i < 5; i++) {
        char name[32] = "fresh.png";
        if (i != NONE)
            TEXT_FORMAT(name, "dump/client-%d.png", i);
        Buffer other = pixels_of(name);
        assert_int_equal(other.size, server.size);
        assert_int_equal(memcmp(other.data, server.data, server.size) == 0, i != NONE);
        buffer_destroy(&other);
    }
    buffer_destroy(&server);
}

TEST(so_has_every_client_with_250_ms_latency_jitter_and_25_percent_loss)
{
    assert_match_passes("--rules realtime --players 3 --seconds 7 --latency 250 --jitter 50 --loss 25", 2);
}

TEST(a_match_in_turns_is_played_to_its_end)
{
    scratch_write("short.ini", "[rules]\nunits = 1\nretreat_time = 0\nsudden_death_round = 0\nhealth_drain = 100\n");
    const ShellResult *result = shell("craterfall-lab match --rules short.ini --seconds 120");
    json_t *line = last_json(result->output);
    assert_true(result->status == 0 && json_field(line, "over") == 1);
    assert_between(json_field(line, "ticks"), 50, 120 * TICKS_PER_SECOND - 100);
    json_decref(line);
}

TEST(a_swarm_fills_rooms_and_reports_on_them)
{
    ServerProcess server = {0};
    Error error;
    assert_ok(server_process_start(&server, SERVER, (const char *[]){NULL}, &error));
    const ShellResult *result = shell("craterfall-lab swarm --connect %s --players 11 --room-size 4 --seconds 5",
                                      address_text(server.address).text);
    assert_contains(result->output, "{\"ready\":true}\n");
    json_t *line = last_json(result->output);
    assert_true(result->status == 0 && json_field(line, "playing") == 11 && json_field(line, "dropped") == 0 &&
                json_field(line, "explosions") > 0);
    assert_true(json_field(line, "snapshot_gap_p99_ms") > 0);
    json_decref(line);
    server_process_destroy(&server);
}

static void update_until(Client *client, ClientState state)
{
    for (Millis deadline = clock_now_ms() + 20000; client->state != state && clock_now_ms() < deadline;
         clock_sleep_ms(5))
        client_update(client, clock_now_ms());
    assert_int_equal(client->state, state);
}

TEST(the_server_logs_what_players_do_as_text_and_stops_cleanly_on_sigterm)
{
    ServerProcess server = {0};
    Error error;
    assert_ok(server_process_start(&server, SERVER, (const char *[]){NULL}, &error));
    Client *client = client_create(&(ClientConfig){server.address, "Eve\" admin=1\nstopped", "den"}, clock_now_ms());
    update_until(client, CLIENT_JOINED);
    kill(server.process.id, SIGTERM);
    update_until(client, CLIENT_ENDED);
    assert_int_equal(client->farewell, FAREWELL_STOPPING);
    assert_int_equal(process_end(&server.process, 0, 20000), 0);

    const char *log = process_read(&server.process);
    assert_contains(log, "Z listening udp=127.0.0.1:");
    assert_contains(log, "Z joined player=\"Eve\\\" admin=1 stopped\" room=den address=127.0.0.1:");
    assert_contains(log, "Z stopping signal=SIGTERM\n");
    assert_contains(log, "Z stopped\n");

    /* Its key outlives it. */
    Key key = client->config.server_key;
    client_destroy(client);
    assert_ok(server_process_start(&server, SERVER, (const char *[]){NULL}, &error));
    client = client_create(&(ClientConfig){server.address, .server_key = key}, clock_now_ms());
    update_until(client, CLIENT_JOINED);
    assert_true(client->is_key_kept);
    client_destroy(client);
    server_process_destroy(&server);
}

RUN_TESTS(CASE(with_a_tenth_of_datagrams_dropped_every_client_has_the_servers_land_to_the_pixel),
          CASE(so_has_every_client_with_250_ms_latency_jitter_and_25_percent_loss),
          CASE(a_match_in_turns_is_played_to_its_end), CASE(a_swarm_fills_rooms_and_reports_on_them),
          CASE(the_server_logs_what_players_do_as_text_and_stops_cleanly_on_sigterm))
