/* A real server whose files it, or its operator, may not read or write. */
#include "hosting.h"
#include "support/denial.h"

#include <sys/stat.h>

/* Skips the case where the file system has no modes, or where only root's override reaches the built programs. */
static void heed_permissions(void)
{
    heed_file_modes();
    assert_int_equal(chmod(scratch_write("shut", ""), 0), 0);
    if (shell("cat shut")->status == 0 || shell("craterfall-server --version")->status != 0)
        skip();
}

TEST(a_ban_file_that_may_not_be_read_is_reported_and_left_in_its_place)
{
    heed_permissions();
    ServerProcess server = {0};
    store(&server, "bans.txt", "192.0.2.1", 9);
    assert_int_equal(chmod(stored(&server, "bans.txt"), 0), 0);
    start(&server, OPTIONS(NULL));
    assert_logged(&server, "bans.txt: Permission denied");
    assert_true(file_exists(stored(&server, "bans.txt")));
    finish(&server);
}

TEST(a_ban_that_cannot_be_written_is_an_error_and_holds_until_the_next_reload)
{
    heed_permissions();
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_int_equal(chmod(server.data_dir, S_IRUSR | S_IXUSR), 0);
    assert_result(ctl(&server, "ban 127.0.0.1"), 1, "this holds only until the ban file is next read");
    assert_logged(&server, " disk_error ");
    assert_int_equal(try_visit(&server, (ClientConfig){0}), FAREWELL_BANNED);
    assert_result(ctl(&server, "reload"), 0, "Bans: 0.");
    assert_int_equal(chmod(server.data_dir, S_IRWXU), 0);
    finish(&server);
}

TEST(a_key_that_cannot_be_written_stops_the_start)
{
    heed_permissions();
    assert_result(shell("mkdir -m 500 fixed; timeout 30 craterfall-server --bind 127.0.0.1 --port 0 --http off "
                        "--data-dir fixed"),
                  1, "server.key: Permission denied");
}

TEST(an_operator_who_may_not_open_the_socket_is_told_whose_it_is)
{
    heed_permissions();
    ServerProcess server = {0};
    start(&server, OPTIONS(NULL));
    assert_int_equal(chmod(stored(&server, "admin.sock"), 0), 0);
    assert_result(ctl(&server, "status"), 1, "Permission denied; run this as the server's user");
    finish(&server);
}

RUN_TESTS(CASE(a_ban_file_that_may_not_be_read_is_reported_and_left_in_its_place),
          CASE(a_ban_that_cannot_be_written_is_an_error_and_holds_until_the_next_reload),
          CASE(a_key_that_cannot_be_written_stops_the_start),
          CASE(an_operator_who_may_not_open_the_socket_is_told_whose_it_is))
