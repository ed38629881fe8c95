/* A folder of replays: how its files are made, and which of them its budget may delete. */
#include "base/text.h"
#include "files/folder.h"
#include "support/denial.h"
#include "support/kept.h"
#include "support/shelving.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MIB = 1 << 20
};

/* A file of the shelf's folder, changed at that second. Returns its path. */
static const char *place(const char *name, off_t size, time_t second)
{
    char in_shelf[MAX_PATH_LENGTH];
    TEXT_FORMAT(in_shelf, "shelf/%s", name);
    const char *path = scratch_write(in_shelf, "");
    assert_int_equal(truncate(path, size), 0);
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{second}, {second}}, 0), 0);
    return path;
}

static Shelving *shelving_tagged(const char *tag)
{
    Shelving *shelving = shelving_create(1);
    Error error;
    assert_ok(folder_create(shelving->shelf.folder, &error));
    if (tag)
        scratch_write("shelf/.tag", tag);
    return shelving;
}

static void record_something(Shelving *shelving)
{
    Spool *spool = shelf_open(&shelving->shelf, 1000);
    Buffer bytes = {0};
    buffer_append(&bytes, "something", 9);
    spool_add(spool, &bytes);
    spool_close(spool);
    shelving_work(shelving);
}

static int replays_after_pruning(Shelving *shelving)
{
    shelf_prune(&shelving->shelf);
    shelving_work(shelving);
    assert_int_equal(shelving->complaints, 0);
    return files_in(shelving->shelf.folder, ".cfreplay");
}

TEST(recordings_may_fill_the_budget_to_the_byte)
{
    Shelving *shelving = shelving_tagged("0a1b");
    const char *newer = place("2_1-auto-0a1b.cfreplay", MIB - 1, 2);
    place("1_1-auto-0a1b.cfreplay", 1, 1);
    assert_int_equal(replays_after_pruning(shelving), 2);
    place("1_1-auto-0a1b.cfreplay", 2, 1);
    assert_int_equal(replays_after_pruning(shelving), 1);
    assert_true(file_exists(newer));
    shelving_destroy(shelving);
}

TEST(a_new_recording_first_makes_room_for_itself)
{
    Shelving *shelving = shelving_tagged("0a1b");
    const char *old = place("1_1-auto-0a1b.cfreplay", MIB + 1, 1);
    record_something(shelving);
    assert_false(file_exists(old));
    shelving_destroy(shelving);
}

TEST(a_renamed_file_neither_counts_nor_is_deleted_though_it_keeps_the_tag)
{
    static const char *const names[] = {"best-auto-0a1b.cfreplay", "2020-final-auto-0a1b.cfreplay",
                                        "1_1-AUTO-0A1B.cfreplay"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Shelving *shelving = shelving_tagged("0a1b");
        assert_false(shelf_may_prune(place(names[i], MIB, 2)));
        assert_true(shelf_may_prune(place("1_1-auto-0a1b.cfreplay", 1, 1)));
        assert_int_equal(replays_after_pruning(shelving), 2);
        place("3_1-auto-0a1b.cfreplay", MIB + 1, 3);
        assert_int_equal(replays_after_pruning(shelving), 1);
        assert_string_equal(path_name(only_file_in(shelving->shelf.folder, ".cfreplay")), names[i]);
        shelving_destroy(shelving);
    }
}

TEST(a_bare_name_is_judged_by_the_tag_of_the_working_folder)
{
    Shelving *shelving = shelving_tagged("0a1b");
    char automatic[] = "1_1-auto-0a1b.cfreplay";
    char without_time[] = "auto-0a1b.cfreplay";
    assert_int_equal(chdir(shelving->shelf.folder), 0);
    assert_true(shelf_may_prune(automatic));
    assert_false(shelf_may_prune(without_time));
    assert_int_equal(chdir("/"), 0);
    shelving_destroy(shelving);
}

TEST(a_folder_without_a_tag_has_nothing_to_prune)
{
    Shelving *shelving = shelving_tagged("0a1b");
    const char *path = place("1_1-auto-0a1b.cfreplay", MIB + 1, 1);
    assert_true(shelf_may_prune(path));
    unlink(scratch_path("shelf/.tag"));
    assert_false(shelf_may_prune(path));
    assert_int_equal(replays_after_pruning(shelving), 1);
    shelving_destroy(shelving);
}

TEST(a_damaged_tag_is_replaced)
{
    static const char *const tags[] = {"", "0a1", "0a1b2", "../x"};
    for (int i = 0; i < COUNT_OF(tags); i++) {
        Shelving *shelving = shelving_tagged(tags[i]);
        record_something(shelving);
        const char *tag = text_of_file(scratch_path("shelf/.tag"));
        assert_true(strlen(tag) == 4 && strspn(tag, "0123456789abcdef") == 4);
        assert_true(shelf_may_prune(only_file_in(shelving->shelf.folder, ".cfreplay")));
        shelving_destroy(shelving);
    }
}

static void assert_one_complaint(Shelving *shelving, const char *subject, const char *cause)
{
    shelving->complaints = 0;
    record_something(shelving);
    assert_int_equal(shelving->complaints, 1);
    assert_contains(shelving->complaint.message, subject);
    assert_contains(shelving->complaint.message, cause);
}

TEST(a_recording_that_cannot_be_made_is_complained_of_once_with_the_cause)
{
    Shelving *shelving = shelving_tagged(NULL);
    heed_file_modes();
    assert_int_equal(chmod(shelving->shelf.folder, S_IRUSR | S_IXUSR), 0);
    assert_one_complaint(shelving, "shelf/.tag", "Permission denied");

    assert_int_equal(chmod(shelving->shelf.folder, S_IRWXU), 0);
    scratch_write("shelf/.tag", "0a1b");
    assert_int_equal(chmod(shelving->shelf.folder, S_IRUSR | S_IXUSR), 0);
    assert_one_complaint(shelving, "_1-auto-0a1b.cfreplay", "Permission denied");

    assert_int_equal(chmod(shelving->shelf.folder, S_IRWXU), 0);
    TEXT_COPY(shelving->shelf.folder, scratch_write("plain", ""));
    assert_one_complaint(shelving, "cannot make the folder", "plain");
    shelving_destroy(shelving);
}

TEST(a_folder_whose_path_leaves_no_room_for_a_name_is_complained_of)
{
    Shelving *shelving = shelving_create(1);
    while (strlen(shelving->shelf.folder) < MAX_PATH_LENGTH - 40)
        TEXT_APPEND(shelving->shelf.folder, "/deeper");
    for (int i = 0; i < 2; i++)
        assert_one_complaint(shelving, "cannot record", "too long");
    assert_int_equal(files_in(shelving->shelf.folder, ""), 0);
    shelving_destroy(shelving);
}

TEST(a_recording_holds_no_descriptor_and_can_be_made_without_standard_input)
{
    Shelving *shelving = shelving_create(1);
    int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    record_something(shelving);
    assert_int_equal(fcntl(STDIN_FILENO, F_GETFD), -1);
    if (input >= 0) {
        dup2(input, STDIN_FILENO);
        close(input);
    }
    assert_string_equal(text_of_file(only_file_in(shelving->shelf.folder, ".cfreplay")), "something");
    shelving_destroy(shelving);
}

TEST(keeping_overwrites_nothing_and_says_why_it_fails)
{
    Shelving *shelving = shelving_tagged("0a1b");
    char path[MAX_PATH_LENGTH];
    Error error;
    TEXT_COPY(path, scratch_path("shelf/1_1-auto-0a1b.cfreplay"));
    assert_fails_with(shelf_keep(path, &error), "1_1-auto-0a1b.cfreplay: No such file");
    scratch_write("shelf/1_1-auto-0a1b.cfreplay", "new");
    const char *kept = scratch_write("shelf/1_1-kept.cfreplay", "old");
    assert_fails_with(shelf_keep(path, &error), "1_1-auto-0a1b.cfreplay: File exists");
    assert_string_equal(text_of_file(kept), "old");
    assert_string_equal(text_of_file(path), "new");
    shelving_destroy(shelving);
}

TEST(two_recordings_of_one_second_each_get_a_file)
{
    Shelving *shelving = shelving_create(1);
    record_something(shelving);
    record_something(shelving);
    assert_int_equal(files_in(shelving->shelf.folder, ".cfreplay"), 2);
    shelving_destroy(shelving);
}

TEST(anyone_may_read_a_recording_and_only_its_owner_write_it)
{
    Shelving *shelving = shelving_tagged("0a1b");
    mode_t usual = umask(0);
    record_something(shelving);
    umask(usual);
    struct stat status;
    assert_int_equal(stat(only_file_in(shelving->shelf.folder, ".cfreplay"), &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, 0644);
    shelving_destroy(shelving);
}

static int closings, inheritable_closings;

/* Stands in for the C library's, to see descriptors that live only within one call. */
int close(int fd)
{
    closings++;
    inheritable_closings += fcntl(fd, F_GETFD) == 0;
    return (int)syscall(SYS_close, fd);
}

TEST(a_recording_is_never_open_in_a_way_that_passes_it_to_other_programs)
{
    Shelving *shelving = shelving_tagged("0a1b");
    closings = inheritable_closings = 0;
    record_something(shelving);
    assert_true(closings > 0);
    assert_int_equal(inheritable_closings, 0);
    shelving_destroy(shelving);
}

RUN_TESTS(CASE(recordings_may_fill_the_budget_to_the_byte), CASE(a_new_recording_first_makes_room_for_itself),
          CASE(a_renamed_file_neither_counts_nor_is_deleted_though_it_keeps_the_tag),
          CASE(a_bare_name_is_judged_by_the_tag_of_the_working_folder),
          CASE(a_folder_without_a_tag_has_nothing_to_prune), CASE(a_damaged_tag_is_replaced),
          CASE(a_recording_that_cannot_be_made_is_complained_of_once_with_the_cause),
          CASE(a_folder_whose_path_leaves_no_room_for_a_name_is_complained_of),
          CASE(a_recording_holds_no_descriptor_and_can_be_made_without_standard_input),
          CASE(keeping_overwrites_nothing_and_says_why_it_fails), CASE(two_recordings_of_one_second_each_get_a_file),
          CASE(anyone_may_read_a_recording_and_only_its_owner_write_it),
          CASE(a_recording_is_never_open_in_a_way_that_passes_it_to_other_programs))
