/* What the HTTP client sends, and what it takes for an answer. */
#include "base/memory.h"
#include "base/text.h"
#include "ops/http_client.h"
#include "stand_in.h"
#include "support/denial.h"

#include <signal.h>

enum {
    TIMEOUT_SECONDS = 2,
    MAX_ANSWER_BYTES = 1 << 20,
};

typedef struct Line {
    struct event_base *loop;
    StandIn server;
    HttpClient *client;
    int answers, status;
    size_t body_size;
} Line;

static void take_answer(void *context, int status, Bytes body)
{
    Line *line = context;
    line->answers++;
    line->status = status;
    line->body_size = body.size;
}

static void line_open(Line *line)
{
    signal(SIGPIPE, SIG_IGN);
    *line = (Line){event_base_new()};
    stand_in_open(&line->server, line->loop);
    line->client =
        http_client_create(line->loop, address_loopback(line->server.port), TIMEOUT_SECONDS, take_answer, line);
}

static void line_close(Line *line)
{
    http_client_destroy(line->client);
    evhttp_free(line->server.http);
    event_base_free(line->loop);
}

static void ask(Line *line, const char *json)
{
    line->answers = 0;
    http_client_send(line->client, "/path", json);
    TURN_UNTIL(line->loop, line->server.request);
}

static const char *header(const Line *line, const char *name)
{
    const char *value = evhttp_find_header(evhttp_request_get_input_headers(line->server.request), name);
    return value ? value : "";
}

static int status_after(Line *line, const char *body)
{
    stand_in_answer(&line->server, HTTP_OK, body);
    TURN_UNTIL(line->loop, line->answers);
    return line->status;
}

TEST(a_request_names_its_host_and_the_type_of_its_body)
{
    Line line;
    line_open(&line);
    for (int is_post = 0; is_post < 2; is_post++) {
        ask(&line, is_post ? "{}" : NULL);
        assert_string_equal(header(&line, "Host"), address_text(address_loopback(line.server.port)).text);
        assert_string_equal(header(&line, "Content-Type"), is_post ? "application/json" : "");
        assert_int_equal(status_after(&line, "fine"), HTTP_OK);
        assert_int_equal(line.body_size, 4);
    }
    line_close(&line);
}

TEST(a_body_or_a_head_of_over_a_mebibyte_is_no_answer)
{
    Line line;
    line_open(&line);
    char *filler = NEW_ARRAY(char, MAX_ANSWER_BYTES + 2);
    memset(filler, 'x', MAX_ANSWER_BYTES + 1);
    ask(&line, NULL);
    assert_int_equal(status_after(&line, filler + 1), HTTP_OK);
    assert_int_equal(line.body_size, MAX_ANSWER_BYTES);
    ask(&line, NULL);
    assert_int_equal(status_after(&line, filler), 0);

    ask(&line, NULL);
    for (int i = 0; i < 1024; i++)
        evhttp_add_header(evhttp_request_get_output_headers(line.server.request), "Padding",
                          filler + MAX_ANSWER_BYTES - 1024);
    assert_int_equal(status_after(&line, ""), 0);
    free(filler);
    line_close(&line);
}

TEST(a_request_is_given_up_at_its_timeout_and_an_answered_one_never)
{
    Line line;
    line_open(&line);
    ask(&line, NULL);
    assert_int_equal(status_after(&line, ""), HTTP_OK);
    pass_time(line.loop, (Millis)TIMEOUT_SECONDS * 1000);
    assert_int_equal(line.answers, 1);

    ask(&line, NULL);
    pass_time(line.loop, TIMEOUT_SECONDS * 1000 - 1);
    assert_int_equal(line.answers, 0);
    pass_time(line.loop, 1);
    assert_int_equal(line.answers, 1);
    assert_int_equal(line.status, 0);
    stand_in_answer(&line.server, HTTP_OK, "");
    settle(line.loop);
    assert_int_equal(line.answers, 1);
    line_close(&line);
}

TEST(a_request_that_cannot_be_sent_is_answered_once_and_the_next_goes_through)
{
    Line line;
    line_open(&line);
    rlim_t usual = limit_descriptors(0);
    http_client_send(line.client, "/path", NULL);
    limit_descriptors(usual);
    settle(line.loop);
    assert_int_equal(line.answers, 1);
    assert_int_equal(line.status, 0);
    ask(&line, NULL);
    assert_int_equal(status_after(&line, ""), HTTP_OK);
    line_close(&line);
}

RUN_TESTS(CASE(a_request_names_its_host_and_the_type_of_its_body),
          CASE(a_body_or_a_head_of_over_a_mebibyte_is_no_answer),
          CASE(a_request_is_given_up_at_its_timeout_and_an_answered_one_never),
          CASE(a_request_that_cannot_be_sent_is_answered_once_and_the_next_goes_through))
