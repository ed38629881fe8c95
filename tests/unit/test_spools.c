/* The disk's chores, and the files that grow through them. */
#include "base/memory.h"
#include "base/text.h"
#include "stored/disk.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <unistd.h>

static void add_text(Spool *spool, const char *text)
{
    Buffer bytes = {0};
    buffer_append(&bytes, text, strlen(text));
    spool_add(spool, &bytes);
}

typedef struct CountedChore {
    Chore chore;
    int *finishes;
} CountedChore;

static bool go_wrong(Chore *chore)
{
    return error_set(&chore->error, "it went wrong");
}

static void count_finish(Chore *chore)
{
    *((CountedChore *)chore)->finishes += chore->has_failed;
}

TEST(a_chore_that_fails_is_finished_though_there_is_nobody_to_complain_to)
{
    Disk disk = {worker_create(WORKER_INLINE)};
    int finishes = 0;
    CountedChore *chore = NEW(CountedChore);
    *chore = (CountedChore){{.work = go_wrong, .finish = count_finish}, &finishes};
    disk_submit(&disk, &chore->chore);
    worker_destroy(disk.worker);
    assert_int_equal(finishes, 1);
}

TEST(a_file_counts_as_being_written_until_its_own_spool_is_closed)
{
    static const char *const paths[] = {"first", "second", "third"};
    Disk disk = {worker_create(WORKER_INLINE)};
    Spool *spools[COUNT_OF(paths)];
    for (int i = 0; i < COUNT_OF(paths); i++)
        spools[i] = spool_open(&disk, paths[i]);
    for (int closed = 0; closed < COUNT_OF(paths); closed++) {
        spool_close(spools[closed]);
        worker_drain(disk.worker);
        for (int i = 0; i < COUNT_OF(paths); i++)
            assert_int_equal(disk_is_writing(&disk, paths[i]), i > closed);
    }
    worker_destroy(disk.worker);
}

TEST(only_a_failed_append_gives_an_error_and_that_names_the_cause)
{
    const Bytes word = {(const uint8_t *)"word", 4};
    Spool spool = {0};
    Error error = {""};
    TEXT_COPY(spool.path, scratch_write("short-lived", ""));
    assert_ok(spool_append_now(&spool, word, &error));
    assert_string_equal(error.message, "");
    assert_int_equal(unlink(spool.path), 0);
    assert_fails_with(spool_append_now(&spool, word, &error), "short-lived: No such file");
}

TEST(a_program_without_standard_input_appends_and_keeps_no_descriptor)
{
    Disk disk = {worker_create(WORKER_INLINE)};
    Spool *spool = spool_open(&disk, scratch_write("grown", "one"));
    int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    add_text(spool, " two");
    spool_close(spool);
    worker_destroy(disk.worker);
    bool is_left_open = fcntl(STDIN_FILENO, F_GETFD) >= 0;
    if (input >= 0) {
        dup2(input, STDIN_FILENO);
        close(input);
    }
    assert_false(is_left_open);
    assert_string_equal(text_of_file(scratch_path("grown")), "one two");
}

RUN_TESTS(CASE(a_chore_that_fails_is_finished_though_there_is_nobody_to_complain_to),
          CASE(a_file_counts_as_being_written_until_its_own_spool_is_closed),
          CASE(only_a_failed_append_gives_an_error_and_that_names_the_cause),
          CASE(a_program_without_standard_input_appends_and_keeps_no_descriptor))
