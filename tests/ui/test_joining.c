/* The game against a real server, by address. */
#include "desk/desk.h"
#include "lab/server_process.h"
#include "lab/temporary.h"

#include <signal.h>

static Screens *open_and_join(const ServerProcess *server)
{
    Screens *screens = desk_open_game();
    Error error;
    assert_ok(app_join(screens->app, address_text(server->address).text, app_client_config(screens->app), &error));
    return screens;
}

TEST(it_asks_for_the_password_returns_to_its_seat_after_a_restart_and_stops_at_a_changed_key)
{
    static const char *const options[] = {"--password", "sesame", NULL};
    desk_prepare();
    ServerProcess server = {0};
    Error error;
    assert_ok(server_process_start(&server, SERVER, options, &error));
    Screens *screens = open_and_join(&server);
    for (int is_right = 0; is_right <= 1; is_right++) {
        DESK_UNTIL(desk_shows("password"));
        desk_do("type %s", is_right ? "sesame" : "barley");
        desk_do("key Return");
    }
    DESK_UNTIL(desk_is_in_control());
    Key token = screens->app->visit.client->config.token;
    desk_close_game();

    screens = open_and_join(&server);
    DESK_UNTIL(desk_shows("play"));
    assert_true(key_equals(&screens->app->visit.client->config.token, &token));
    desk_close_game();

    process_end(&server.process, SIGTERM, DESK_PATIENCE_MS);
    temporary_remove(server.data_dir);
    assert_ok(server_process_start(&server, SERVER, (const char *[]){NULL}, &error));
    open_and_join(&server);
    DESK_UNTIL(desk_shows("key"));
    assert_lacks(process_read(&server.process), "joined");
    desk_click_widget(1);
    DESK_UNTIL(desk_is_in_control());
    desk_close_game();

    open_and_join(&server);
    DESK_UNTIL(desk_shows("play"));
    desk_close_game();
    server_process_destroy(&server);
}

RUN_TESTS(CASE(it_asks_for_the_password_returns_to_its_seat_after_a_restart_and_stops_at_a_changed_key))
