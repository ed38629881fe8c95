/* Both ends of admin.sock. */
#include "base/text.h"
#include "base/worker.h"
#include "ops/control_socket.h"
#include "still_loop.h"
#include "support/denial.h"
#include "support/operating.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#define ANSWER "{\"result\":true,\"warnings\":[]}\n"

enum {
    MAX_REQUEST_BYTES = 16 << 10,
    PATIENCE_MS = 15000,
};

typedef struct Office {
    char folder[MAX_PATH_LENGTH];
    struct event_base *loop;
    ControlSocket *control;
    int descriptors_before;
    Call *call; /* NULL unless one is waiting for its answer */
    bool is_json;
} Office;

static void hold(void *context, Call *call, const json_t *request)
{
    Office *office = context;
    assert_null(office->call);
    office->call = call;
    office->is_json = request != NULL;
}

static void office_prepare(Office *office, const char *folder)
{
    signal(SIGPIPE, SIG_IGN);
    *office = (Office){.loop = event_base_new()};
    office->descriptors_before = open_descriptors();
    TEXT_COPY(office->folder, scratch_path(folder));
    mkdir(office->folder, S_IRWXU);
}

static void office_listen(Office *office)
{
    Error error;
    office->control = control_socket_open(office->loop, office->folder, hold, office, &error);
    assert_ok(office->control);
}

static void office_open(Office *office, const char *folder)
{
    office_prepare(office, folder);
    office_listen(office);
}

/* Nothing may be left open. */
static void office_close(Office *office)
{
    control_socket_close(office->control);
    settle(office->loop);
    assert_int_equal(open_descriptors(), office->descriptors_before);
    event_base_free(office->loop);
}

static void answer(Office *office)
{
    TURN_UNTIL(office->loop, office->call);
    call_answer(office->call, json_true());
    office->call = NULL;
}

TEST(it_is_busy_from_a_whole_request_until_the_answer_is_sent_and_then_hangs_up)
{
    Office office;
    office_open(&office, "data");
    int caller = call_admin(office.folder, "[");
    settle(office.loop);
    assert_false(control_socket_is_busy(office.control));
    dprintf(caller, "]\n");
    TURN_UNTIL(office.loop, office.call);
    assert_true(office.is_json && control_socket_is_busy(office.control));
    answer(&office);
    assert_true(control_socket_is_busy(office.control));
    assert_string_equal(read_to_end(office.loop, caller), ANSWER);
    assert_false(control_socket_is_busy(office.control));
    office_close(&office);
}

TEST(a_caller_who_says_more_and_is_kept_waiting_gets_the_one_answer)
{
    Office office;
    office_open(&office, "data");
    int caller = call_admin(office.folder, "[]\n");
    TURN_UNTIL(office.loop, office.call);
    dprintf(caller, "[]\n");
    shutdown(caller, SHUT_WR);
    pass_time(office.loop, PATIENCE_MS);
    int unread = 0;
    assert_int_equal(ioctl(caller, TIOCOUTQ, &unread), 0);
    assert_true(unread > 0);
    answer(&office);
    assert_string_equal(read_to_end(office.loop, caller), ANSWER);
    office_close(&office);
}

TEST(callers_who_leave_before_or_after_their_request_are_forgotten)
{
    Office office;
    office_open(&office, "data");
    int idle = open_descriptors();
    close(call_admin(office.folder, "["));
    close(call_admin(office.folder, "[]\n"));
    settle(office.loop);
    answer(&office);
    settle(office.loop);
    assert_int_equal(open_descriptors(), idle);
    office_close(&office);
}

TEST(a_silent_caller_is_hung_up_on_after_fifteen_seconds)
{
    Office office;
    office_open(&office, "data");
    int caller = call_admin(office.folder, "");
    pass_time(office.loop, PATIENCE_MS - 1);
    assert_false(is_readable(caller));
    pass_time(office.loop, 1);
    assert_string_equal(read_to_end(office.loop, caller), "");
    office_close(&office);
}

TEST(a_line_that_reaches_16_kib_is_not_waited_for)
{
    static char endless[MAX_REQUEST_BYTES];
    memset(endless, ' ', sizeof endless - 1);
    Office office;
    office_open(&office, "data");
    int caller = call_admin(office.folder, endless);
    settle(office.loop);
    assert_null(office.call);
    dprintf(caller, " ");
    answer(&office);
    assert_false(office.is_json);
    close(caller);
    office_close(&office);
}

TEST(out_of_descriptors_it_rests_for_a_second)
{
    Office office;
    office_open(&office, "data");
    int caller = call_admin(office.folder, "[]\n");
    rlim_t usual = limit_descriptors(0);
    turn(office.loop);
    limit_descriptors(usual);
    pass_time(office.loop, 999);
    assert_null(office.call);
    pass_time(office.loop, 1);
    answer(&office);
    assert_string_equal(read_to_end(office.loop, caller), ANSWER);
    office_close(&office);
}

/* Of a folder in the scratch folder, if its socket's whole path is to fit an address. A long TMPDIR leaves no room. */
static int longest_folder_name(void)
{
    return (int)(sizeof(struct sockaddr_un){0}.sun_path - sizeof "/admin.sock") - (int)strlen(scratch_path(""));
}

TEST(a_short_path_is_bound_as_it_is_and_so_needs_no_proc)
{
    if (longest_folder_name() < (int)strlen("data"))
        skip();
    Office office;
    office_open(&office, "data");
    int caller = call_admin(office.folder, "");
    struct sockaddr_un address = {0};
    assert_int_equal(getpeername(caller, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    assert_string_equal(address.sun_path, scratch_path("data/admin.sock"));
    close(caller);
    office_close(&office);
}

/* The caller's side blocks, so it has a thread. */
typedef struct Question {
    Job job;
    const char *folder;
    Worker *worker;
    json_t *answer;
    Error error;
} Question;

static void ask(Job *job)
{
    Question *question = (Question *)job;
    json_t *request = json_array();
    question->answer = control_socket_ask(question->folder, request, &question->error);
    json_decref(request);
}

static void keep(Job *job)
{
    (void)job;
}

static void question_begin(Question *question, Office *office)
{
    *question = (Question){{ask, keep}, office->folder, worker_create(WORKER_THREAD)};
    worker_submit(question->worker, &question->job);
    TURN_UNTIL(office->loop, office->call);
}

static void assert_is_answered(Office *office)
{
    Question question;
    question_begin(&question, office);
    answer(office);
    settle(office->loop);
    worker_destroy(question.worker);
    assert_true(json_is_true(json_object_get(question.answer, "result")));
    assert_string_equal(question.error.message, "");
    json_decref(question.answer);
}

TEST(folders_on_both_sides_of_the_longest_socket_path_work)
{
    int longest = longest_folder_name();
    if (longest < 2)
        skip();
    for (int length = longest - 1; length <= longest + 2; length++) {
        char name[128];
        TEXT_FORMAT(name, "%0*d", length, 0);
        Office office;
        office_open(&office, name);
        assert_is_answered(&office);
        TEXT_APPEND(name, "/admin.sock");
        assert_true(file_exists(scratch_path(name)));
        office_close(&office);
    }
}

TEST(both_ends_work_with_standard_input_closed)
{
    Office office;
    int input = dup(STDIN_FILENO);
    office_prepare(&office, "data");
    close(STDIN_FILENO);
    office_listen(&office);
    assert_is_answered(&office);
    control_socket_close(office.control);
    office.control = NULL;

    Error error;
    assert_fails_with(control_socket_ask(office.folder, json_null(), &error), "no server is running");
    assert_int_equal(fcntl(STDIN_FILENO, F_GETFD), NONE);
    dup2(input, STDIN_FILENO);
    office_close(&office);
    close(input);
}

TEST(closing_hangs_up_on_a_caller_who_is_told_that_no_answer_came)
{
    Office office;
    office_open(&office, "data");
    Question question;
    question_begin(&question, &office);
    control_socket_close(office.control);
    office.control = NULL;
    settle(office.loop);
    worker_destroy(question.worker);
    assert_null(question.answer);
    assert_contains(question.error.message, "/data did not answer; see its log");
    office_close(&office);
}

static void assert_neither_end_opens(const Office *office, const char *folder, const char *reason)
{
    Error error;
    assert_fails_with(control_socket_open(office->loop, folder, hold, NULL, &error), reason);
    assert_fails_with(control_socket_ask(folder, json_null(), &error), reason);
    assert_lacks(error.message, "server's user");
}

TEST(a_socket_that_cannot_be_opened_is_explained_and_leaves_nothing_open)
{
    Office office;
    office_prepare(&office, "blocked");
    Error error;
    assert_int_equal(mkdir(scratch_path("blocked/admin.sock"), S_IRWXU), 0);
    assert_fails_with(control_socket_open(office.loop, office.folder, hold, NULL, &error), "Address already in use");

    char long_name[200];
    TEXT_FORMAT(long_name, "%0150d", 0);
    assert_neither_end_opens(&office, scratch_write(long_name, "a file"), "Not a directory");
    rlim_t usual = limit_descriptors(0);
    assert_neither_end_opens(&office, office.folder, "Too many open files");
    limit_descriptors(usual);
    office_close(&office);
}

TEST(the_folder_need_not_be_one_that_can_be_listed)
{
    Office office;
    office_prepare(&office, "unlisted");
    heed_file_modes();
    assert_int_equal(chmod(office.folder, S_IWUSR | S_IXUSR), 0);
    Error error;
    office.control = control_socket_open(office.loop, office.folder, hold, &office, &error);
    assert_int_equal(chmod(office.folder, S_IRWXU), 0);
    assert_ok(office.control);
    office_close(&office);
}

RUN_TESTS(CASE(it_is_busy_from_a_whole_request_until_the_answer_is_sent_and_then_hangs_up),
          CASE(a_caller_who_says_more_and_is_kept_waiting_gets_the_one_answer),
          CASE(callers_who_leave_before_or_after_their_request_are_forgotten),
          CASE(a_silent_caller_is_hung_up_on_after_fifteen_seconds), CASE(a_line_that_reaches_16_kib_is_not_waited_for),
          CASE(out_of_descriptors_it_rests_for_a_second), CASE(a_short_path_is_bound_as_it_is_and_so_needs_no_proc),
          CASE(folders_on_both_sides_of_the_longest_socket_path_work), CASE(both_ends_work_with_standard_input_closed),
          CASE(closing_hangs_up_on_a_caller_who_is_told_that_no_answer_came),
          CASE(a_socket_that_cannot_be_opened_is_explained_and_leaves_nothing_open),
          CASE(the_folder_need_not_be_one_that_can_be_listed))
