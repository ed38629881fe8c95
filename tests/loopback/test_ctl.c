/* Administering a real server: ctl, signals and the data folder. */
#include "hosting.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_heard(const Client *client, const char *text)
{
    const ChatLine *line = chat_log_line(&client->room.chat, 0);
    return line && strcmp(line->text, text) == 0;
}

TEST(wrong_usage_exits_2_and_a_missing_server_1)
{
    assert_result(shell("craterfall-server ctl"), 2, "an order is needed");
    assert_result(shell("craterfall-server ctl staus"), 2, "did you mean 'status'?");
    assert_result(shell("craterfall-server ctl kick"), 2, "kick needs a player's name");
    assert_result(shell("craterfall-server ctl drain now"), 2, "drain takes no arguments");
    assert_result(shell("craterfall-server ctl say \"$(printf '\\377')\""), 2, "word 2 is not UTF-8");
    assert_result(shell("craterfall-server ctl --help"), 0, "unban ADDRESS");
    assert_result(shell("craterfall-server ctl status"), 1, "/.local/state/craterfall/server; give its folder");
    assert_result(shell("CRATERFALL_DATA_DIR=nowhere craterfall-server ctl status"), 1, "running on nowhere");
    scratch_write("typo.ini", "max_rooms = many\ndata_dir = there\n");
    assert_result(shell("craterfall-server ctl --config typo.ini status"), 1, "running on there");
    scratch_write("broken.ini", "[server\ndata_dir = there\n");
    assert_result(shell("craterfall-server ctl --config broken.ini status"), 1, "broken.ini:1");
}

TEST(a_value_that_proves_wrong_only_when_used_still_names_its_source)
{
    scratch_write("late.ini", "[server]\nname =\nRules = chess\n");
    assert_result(shell("craterfall-server --check-config --config late.ini"), 1,
                  "late.ini:3: rules: there is no preset");
    assert_result(shell("craterfall-server --check-config --config late.ini --rules turns"), 0, "name = Craterfall\n");
    assert_result(shell("CRATERFALL_BIND=::1 craterfall-server --check-config"), 1,
                  "the variable CRATERFALL_BIND: '::1'");
    scratch_write("secret", "caf\xe9\n");
    assert_result(shell("craterfall-server --check-config --password-file secret"), 1,
                  "--password-file: this is not UTF-8");
}

TEST(players_are_shown_told_and_kicked_with_their_text_kept_as_text)
{
    ServerProcess server = {0};
    start(&server, OPTIONS("--log-format", "json"));
    Client *client = visit(&server, (ClientConfig){.name = "Zo\xc3\xab \"%s\"\n\x1b[2J", .room = "a\\b"});
    assert_result(ctl(&server, "status"), 0, "\nplayers = 1\n");
    assert_result(ctl(&server, "rooms"), 0, "\na\\b   lobby  1 ");
    assert_result(ctl(&server, "players"), 0, "\nZo\xc3\xab \"%s\" [2J  a\\b   127.0.0.1:");
    assert_result(ctl(&server, "players"), 0, "player        room  address");
    assert_result(ctl(&server, "players --json"), 0, "[{\"player\":\"Zo\xc3\xab \\\"%s\\\" [2J\",\"room\":\"a\\\\b\",");
    assert_result(ctl(&server, "say back in '5%n' minutes"), 0, "Players told: 1.");
    PLAY_UNTIL(client, has_heard(client, "Server: back in 5%n minutes"));
    assert_result(ctl(&server, "say $(printf %0300d 0)"), 0, "Players told: 1.");
    assert_result(ctl(&server, "say $(printf %0301d 0)"), 1, "longer than 300 bytes");

    assert_result(ctl(&server, "kick Zoe"), 1, "no player here is 'Zoe'");
    assert_result(ctl(&server, "kick Zo\xc3\xab '\"%s\"' '[2J'"), 0, "Kicked");
    PLAY_UNTIL(client, client->state == CLIENT_ENDED);
    assert_int_equal(client->farewell, FAREWELL_KICKED);
    client_destroy(client);

    assert_logged(&server, "\"reason\":\"kicked\"}\n");
    for (char *rest = (char *)server.process.text.data, *line; (line = text_next_line(&rest));)
        json_decref(last_json(line));
    finish(&server);
}

TEST(a_ban_outlives_a_crash_until_it_is_lifted)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    Client *client = visit(&server, (ClientConfig){.name = "Player"});
    assert_result(ctl(&server, "ban Player 2"), 1, "no player here is 'Player 2'");
    assert_result(ctl(&server, "ban player"), 0, "Banned 127.0.0.1. Connections closed: 1.");
    PLAY_UNTIL(client, client->state == CLIENT_ENDED);
    assert_int_equal(client->farewell, FAREWELL_BANNED);

    process_end(&server.process, SIGKILL, PATIENCE_MS);
    assert_result(ctl(&server, "status"), 1, "no server is running");
    start(&server, OPTIONS(NULL));
    assert_int_equal(try_visit(&server, client->config), FAREWELL_BANNED);
    assert_result(ctl(&server, "bans"), 0, "\n127.0.0.1  Player\n");
    assert_result(ctl(&server, "ban 127.0.0.9/8 all of them"), 0, "Banned 127.0.0.0/8.");
    assert_result(ctl(&server, "unban 127.0.0.1"), 0, "the ban on 127.0.0.0/8 stands");
    assert_result(ctl(&server, "unban 127.0.0.1"), 1, "there is no ban on just 127.0.0.1");
    assert_result(ctl(&server, "unban Player"), 1, "'Player' is not an IPv4 address or range");
    assert_result(ctl(&server, "unban 127.0.0.0/8"), 0, "Unbanned 127.0.0.0/8.");
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_QUIT);
    client_destroy(client);
    finish(&server);
}

TEST(only_an_order_that_changes_the_bans_is_logged)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_string_equal(ctl(&server, "ban 192.0.2.1 insults")->output, "Banned 192.0.2.1. Connections closed: 0.\n");
    assert_result(ctl(&server, "ban 192.0.2.1"), 0, "There is already a ban on 192.0.2.1.");
    assert_result(ctl(&server, "unban 192.0.2.2"), 1, "there is no ban");
    assert_result(ctl(&server, "unban 192.0.2.1"), 0, "Unbanned 192.0.2.1.");
    assert_string_equal(ctl(&server, "bans")->output, "");
    assert_logged(&server, " banned address=192.0.2.1 note=insults\n");
    assert_logged(&server, " unbanned address=192.0.2.1 ");
    assert_int_equal(occurrences(process_read(&server.process), "banned address="), 2);
    finish(&server);
}

TEST(a_ban_file_edited_by_hand_is_read_as_meant_and_keeps_its_other_lines)
{
    static const char text[] =
        "\xef\xbb\xbf# mine\r\n\r\n\t\"192.0.2.1\" ; like 192.0.2.200\r\n192.0.2.2:5000 caf\xe9\r\n"
        "192.0.2.\r\n192.0.2.8 - 192.0.2.15\r\n\xc2\xa0"
        "198.51.100.7/24,a school";
    ServerProcess server = {0};
    store(&server, "bans.txt", text, strlen(text));
    start(&server, OPTIONS(NULL));
    assert_logged(&server, "bans.txt:5: '192.0.2.' is not an IPv4 address");
    assert_logged(&server, "bans.txt:6: only 192.0.2.8 is banned");
    assert_string_equal(ctl(&server, "bans")->output, "address          note\n"
                                                      "192.0.2.1        like 192.0.2.200\n"
                                                      "192.0.2.2\n"
                                                      "192.0.2.8        - 192.0.2.15\n"
                                                      "198.51.100.0/24  a school\n");

    assert_int_equal(shell("printf '\\n203.0.113.1' >>'%s'", stored(&server, "bans.txt"))->status, 0);
    assert_result(ctl(&server, "unban 192.0.2.1"), 0, "bans.txt:4: '192.0.2.' is not");
    assert_result(ctl(&server, "ban 203.0.113.2 'two\nlines'"), 0, "Banned");
    assert_string_equal(text_of_file(stored(&server, "bans.txt")),
                        "# mine\n\n192.0.2.2:5000 caf\xe9\n192.0.2.\n192.0.2.8 - 192.0.2.15\n\xc2\xa0"
                        "198.51.100.7/24,a school\n203.0.113.1\n203.0.113.2 # two lines\n");
    assert_result(ctl(&server, "status"), 0, "\nbans = 5\n");
    assert_result(ctl(&server, "ban 203.0.113.2 203.0.113.3"), 0, "warning: only the first address is banned");
    finish(&server);
}

TEST(a_ban_file_that_is_not_text_is_set_aside_at_the_start_and_refused_later)
{
    static const char wide[] = "\xff\xfe#\0";
    ServerProcess server = {0};
    store(&server, "bans.txt", wide, 4);
    start(&server, OPTIONS(NULL));
    assert_logged(&server, "It has been kept as bans.txt.damaged");
    assert_result(ctl(&server, "ban 192.0.2.1"), 0, "Banned");
    store(&server, "bans.txt", wide, 4);
    assert_result(ctl(&server, "reload"), 1, "save it as UTF-8");
    assert_result(ctl(&server, "ban 192.0.2.2"), 1, "nothing changed");
    assert_memory_equal(text_of_file(stored(&server, "bans.txt")), wide, 4);
    assert_string_equal(ctl(&server, "bans --json")->output, "[{\"address\":\"192.0.2.1\",\"note\":\"\"}]\n");
    finish(&server);
}

TEST(a_reload_keeps_the_match_and_keeps_the_old_settings_if_the_new_are_bad)
{
    ServerProcess server = {0};
    start(&server, OPTIONS("--config", scratch_write("reload.ini", "[server]\nname = Old\nmax_players = 1\n"),
                           "--max-rooms", "7"));
    Client *client = visit(&server, (ClientConfig){0});
    PLAY_UNTIL(client, client_is_live(client));

    scratch_write("reload.ini", "[server]\nname = New\nmax_players = caf\xe9\n");
    assert_result(ctl(&server, "reload"), 1, "reload.ini:3: max_players: 'caf?' is not a whole number");
    assert_result(ctl(&server, "reload"), 1, "ctl: the old settings stay: ");
    assert_logged(&server, " reload_failed error=");
    assert_result(ctl(&server, "status"), 0, "name = Old\n");
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_SERVER_FULL);

    scratch_write("reload.ini", "[server]\nname = New\nmax_players = 200\nmax_rooms = 9\npassword = hunter2\n");
    kill(server.process.id, SIGHUP);
    assert_logged(&server, " reloaded changed=\"name, password, max_players\" needs_restart=\"\"");
    assert_result(ctl(&server, "status"), 0, "\nmax_players = 200\nrooms = 1\nmax_rooms = 7\n");
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_SERVER_PASSWORD);
    assert_int_equal(try_visit(&server, (ClientConfig){.server_password = "hunter2"}), FAREWELL_QUIT);

    int tick = client_view(client)->tick;
    PLAY_UNTIL(client, client_view(client)->tick > tick + 10);
    const char *log = process_read(&server.process);
    assert_lacks(strstr(log, "match_started") + 1, "match_started");
    assert_lacks(log, "hunter2");
    client_destroy(client);
    finish(&server);
}

TEST(a_reload_names_what_needs_a_restart_and_prunes_to_a_lowered_budget)
{
    Process process;
    Error error;
    scratch_write("own.ini", "bind = 127.0.0.1\nport = 0\nhttp = off\n");
    ServerProcess server = {0};
    assert_ok(temporary_create(server.data_dir, &error));
    assert_ok(process_start(
        &process, OPTIONS(SERVER, "--config", scratch_path("own.ini"), "--data-dir", server.data_dir), &error));
    const char *udp = process_await(&process, "\n", PATIENCE_MS) ? strstr(process_read(&process), "0.1:") : "";
    assert_contains(udp, " http=off ");
    server.process = process;
    server.address = address_loopback((uint16_t)strtol(udp + 4, NULL, 10));
    Client *client = visit(&server, (ClientConfig){0});
    PLAY_UNTIL(client, shell("test -s '%s'/replays/*.cfreplay", server.data_dir)->status == 0);
    assert_result(ctl(&server, "kick Player"), 0, "Kicked");
    assert_logged(&server, " room_closed ");
    client_destroy(client);
    assert_int_equal(shell("truncate -s 2M '%s'/replays/*.cfreplay", server.data_dir)->status, 0);

    scratch_write("own.ini", "bind = 127.0.0.2\nport = 9\nhttp = 127.0.0.1:0\nmax_players = 257\nreplay_mib = 1\n");
    assert_result(ctl(&server, "reload"), 0, "Changed: replay_mib. Needs a restart: bind, port, http, max_players.");
    assert_result(ctl(&server, "reload"), 0, "Changed: no setting. Needs a restart: bind, port, http, max_players.");
    assert_result(ctl(&server, "status"), 0, "\nmax_players = 256\n");
    assert_int_equal(process_end(&server.process, SIGTERM, PATIENCE_MS), 0);
    assert_lacks(shell("ls '%s'/replays", server.data_dir)->output, ".cfreplay");
    server_process_destroy(&server);
}

TEST(a_reload_takes_in_the_bans_and_a_player_limit_up_to_what_was_reserved)
{
    ServerProcess server = {0};
    start(&server, OPTIONS("--config", scratch_write("limit.ini", "max_players = 3\n")));
    scratch_write("limit.ini", "max_players = 257\n");
    assert_result(ctl(&server, "reload"), 0, "Needs a restart: max_players. Bans: 0.");
    assert_result(ctl(&server, "status"), 0, "\nmax_players = 3\n");

    scratch_write("limit.ini", "max_players = 256\n");
    store(&server, "bans.txt", "127.0.0.1", 9);
    assert_result(ctl(&server, "reload"), 0, "Changed: max_players. Needs a restart: nothing. Bans: 1.");
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_BANNED);
    finish(&server);
}

TEST(an_empty_server_answers_a_drain_and_exits)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_result(ctl(&server, "drain"), 0, "Draining");
    assert_int_equal(process_end(&server.process, 0, PATIENCE_MS), 0);
    assert_contains(process_read(&server.process), " stopping reason=drained\n");
    assert_false(file_exists(stored(&server, "admin.sock")));
    server_process_destroy(&server);
}

TEST(a_data_folder_of_any_depth_has_one_server_and_a_socket_for_its_owner_alone)
{
    ServerProcess server = {0};
    TEXT_FORMAT(server.data_dir, "%s/%0200d/with space", scratch_path("deep"), 0);
    mode_t mask = umask(0);
    start(&server, OPTIONS(NULL));
    umask(mask);
    struct stat status;
    assert_int_equal(stat(stored(&server, "admin.sock"), &status), 0);
    assert_int_equal(status.st_mode, S_IFSOCK | S_IRUSR | S_IWUSR);
    assert_result(shell("ln -s '%s' alias; craterfall-server --bind 127.0.0.1 --port 0 --http off --data-dir alias",
                        server.data_dir),
                  1, "data_dir: alias is in use by another process");
    assert_result(ctl(&server, "status"), 0, "state = serving");
    finish(&server);
}

TEST(callers_that_are_silent_wrong_or_gone_hold_nobody_up)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    int silent = call_admin(server.data_dir, "[\"sta");
    close(call_admin(server.data_dir, "[\"reload\"]\n"));
    static char endless[17 << 10];
    memset(endless, '[', sizeof endless - 1);
    static const char *const wrong[] = {endless, "status\n", "{}\n", "[1, 2]\n", "[\"kick\", null]\n"};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        char answer[256] = "";
        int caller = call_admin(server.data_dir, wrong[i]);
        assert_true(read(caller, answer, sizeof answer - 1) > 0);
        assert_contains(answer, "{\"error\":");
        close(caller);
    }
    assert_logged(&server, " reloaded ");
    assert_result(ctl(&server, "status"), 0, "state = serving");
    finish(&server);
    close(silent);
}

TEST(an_order_that_is_obeyed_gets_one_line_and_then_the_end)
{
    static const char *const orders[] = {"[\"say\", \"bye\"]\n", "[\"kick\", \"Ann\"]\n", "[\"drain\"]\n"};
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    Client *client = visit(&server, (ClientConfig){.name = "Ann", .room = "den"});
    for (int i = 0; i < COUNT_OF(orders); i++) {
        char answer[1024] = "";
        int caller = call_admin(server.data_dir, orders[i]);
        assert_true(recv(caller, answer, sizeof answer - 1, MSG_WAITALL) > 0);
        assert_contains(answer, "{\"result\":");
        assert_int_equal(occurrences(answer, "\n"), 1);
        close(caller);
        client_update(client, clock_now_ms());
    }
    client_destroy(client);
    assert_int_equal(process_end(&server.process, 0, PATIENCE_MS), 0);
    server_process_destroy(&server);
}

TEST(idle_callers_give_way_to_newer_ones)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    int idle[100];
    for (int i = 0; i < COUNT_OF(idle); i++)
        idle[i] = call_admin(server.data_dir, "");
    assert_result(ctl(&server, "status"), 0, "state = serving");
    assert_only_the_latest_are_open(idle, COUNT_OF(idle), 63);
    finish(&server);
}

TEST(status_and_rooms_tell_where_it_listens_and_what_is_played)
{
    ServerProcess server = {0};
    start(&server, OPTIONS("--rules", "race"));
    Client *client = visit(&server, (ClientConfig){.room = "den"});
    char lines[128];
    TEXT_FORMAT(lines, "\nudp = %s\nuptime_seconds = ", address_text(server.address).text);
    assert_result(ctl(&server, "status"), 0, lines);
    assert_result(ctl(&server, "status"), 0, "\npassword = no\n");
    TEXT_FORMAT(lines, "\"teams\":1,\"rules\":\"%s\",\"map\":\"%s\"", client_roster(client)->setup.rules.name,
                client_roster(client)->setup.map);
    assert_result(ctl(&server, "rooms --json"), 0, lines);
    client_destroy(client);
    finish(&server);
}

TEST(blank_lines_and_comments_in_the_ban_file_are_no_problem)
{
    static const char text[] = "# mine\n\n192.0.2.1\n";
    ServerProcess server = {0};
    store(&server, "bans.txt", text, strlen(text));
    start(&server, OPTIONS(NULL));
    assert_lacks(ctl(&server, "reload")->output, "warning");
    assert_result(ctl(&server, "status"), 0, "\nbans = 1\n");
    finish(&server);
}

TEST(a_server_that_cannot_open_its_socket_says_so_and_serves)
{
    ServerProcess server = {0};
    Error error;
    assert_ok(temporary_create(server.data_dir, &error));
    assert_int_equal(mkdir(stored(&server, "admin.sock"), S_IRWXU), 0);
    start(&server, OPTIONS(NULL));
    assert_logged(&server, "so ctl will not work: Address already in use");
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_QUIT);
    finish(&server);
}

TEST(an_answer_in_words_is_a_string_in_json)
{
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_string_equal(ctl(&server, "--json say hello")->output, "\"Players told: 0.\"\n");
    finish(&server);
}

RUN_TESTS(CASE(wrong_usage_exits_2_and_a_missing_server_1),
          CASE(a_value_that_proves_wrong_only_when_used_still_names_its_source),
          CASE(players_are_shown_told_and_kicked_with_their_text_kept_as_text),
          CASE(a_ban_outlives_a_crash_until_it_is_lifted), CASE(only_an_order_that_changes_the_bans_is_logged),
          CASE(a_ban_file_edited_by_hand_is_read_as_meant_and_keeps_its_other_lines),
          CASE(a_ban_file_that_is_not_text_is_set_aside_at_the_start_and_refused_later),
          CASE(a_reload_keeps_the_match_and_keeps_the_old_settings_if_the_new_are_bad),
          CASE(a_reload_names_what_needs_a_restart_and_prunes_to_a_lowered_budget),
          CASE(a_reload_takes_in_the_bans_and_a_player_limit_up_to_what_was_reserved),
          CASE(an_empty_server_answers_a_drain_and_exits),
          CASE(a_data_folder_of_any_depth_has_one_server_and_a_socket_for_its_owner_alone),
          CASE(callers_that_are_silent_wrong_or_gone_hold_nobody_up),
          CASE(an_order_that_is_obeyed_gets_one_line_and_then_the_end), CASE(idle_callers_give_way_to_newer_ones),
          CASE(status_and_rooms_tell_where_it_listens_and_what_is_played),
          CASE(blank_lines_and_comments_in_the_ban_file_are_no_problem),
          CASE(a_server_that_cannot_open_its_socket_says_so_and_serves), CASE(an_answer_in_words_is_a_string_in_json))
