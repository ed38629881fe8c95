/* Whole files, folders and paths, with the faults that a file system can have. */
#include "base/text.h"
#include "files/folder.h"
#include "support/denial.h"
#include "support/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const Bytes NEW_TEXT = {(const uint8_t *)"new", 3};

/* What the stand-ins for the C library's calls do wrong. */
static struct {
    int file_sync, folder_sync; /* values of errno */
    int halting_writes;         /* of which every other is interrupted, and the rest take one byte */
} faults;

static int inheritable_syncs; /* of descriptors that a program started at that moment would have kept */

int fsync(int fd)
{
    inheritable_syncs += !(fcntl(fd, F_GETFD) & FD_CLOEXEC);
    struct stat status;
    errno = fstat(fd, &status) == 0 && S_ISDIR(status.st_mode) ? faults.folder_sync : faults.file_sync;
    return errno ? -1 : (int)syscall(SYS_fsync, fd);
}

ssize_t write(int fd, const void *buf, size_t n)
{
    if (!faults.halting_writes)
        return syscall(SYS_write, fd, buf, n);
    if (faults.halting_writes-- % 2)
        return syscall(SYS_write, fd, buf, (size_t)1);
    errno = EINTR;
    return -1;
}

static int next_descriptor(void)
{
    int descriptor = open("/", O_PATH | O_CLOEXEC);
    close(descriptor);
    return descriptor;
}

TEST(a_read_that_fails_is_not_an_empty_file)
{
    Error error;
    assert_fails_with(file_read_text(scratch_path("."), &(Buffer){0}, &error), "Is a directory");
}

TEST(a_file_may_be_as_large_as_its_limit)
{
    const char *path = scratch_write("four", "1234");
    Buffer contents = {0};
    Error error;
    assert_fails_with(file_read(path, 3, &contents, &error), "four: the file is larger than the limit");
    assert_ok(file_read(path, 4, &contents, &error));
    assert_string_equal((const char *)contents.data, "1234");
    buffer_destroy(&contents);
}

TEST(a_file_is_written_through_a_link_to_it)
{
    Error error;
    scratch_write("shared.txt", "old");
    assert_int_equal(shell("ln -s shared.txt link.txt")->status, 0);
    assert_ok(file_write(scratch_path("link.txt"), (Bytes){(const uint8_t *)"new", 3}, &error));
    assert_string_equal(shell("test -L link.txt && cat shared.txt")->output, "new");
}

TEST(what_is_written_is_for_the_users_eyes_only)
{
    Error error;
    mode_t mask = umask(0);
    assert_ok(folder_create(scratch_path("own/inner"), &error));
    assert_ok(file_write(scratch_path("own/key"), (Bytes){0}, &error));
    umask(mask);
    assert_string_equal(shell("stat -c %%a own own/inner own/key")->output, "700\n700\n600\n");
}

TEST(a_write_that_fails_leaves_no_draft)
{
    Error error;
    assert_ok(folder_create(scratch_path("drafts/taken"), &error));
    assert_fails_with(file_write(scratch_path("drafts/taken"), (Bytes){0}, &error), "cannot write");
    assert_string_equal(shell("ls drafts")->output, "taken\n");
}

TEST(only_a_write_that_fails_gives_an_error_and_that_names_the_file_as_it_was_given)
{
    Error error = {""};
    assert_ok(folder_create(scratch_path("named"), &error));
    assert_ok(file_write(scratch_path("named/file"), NEW_TEXT, &error));
    assert_string_equal(error.message, "");
    assert_fails_with(file_write(scratch_path("./named"), NEW_TEXT, &error), "/./named: Is a directory");
}

TEST(a_write_that_is_interrupted_or_cut_short_goes_on)
{
    const char *path = scratch_path("halting");
    Error error;
    faults.halting_writes = 4;
    assert_ok(file_write(path, NEW_TEXT, &error));
    assert_int_equal(faults.halting_writes, 0);
    assert_string_equal(text_of_file(path), "new");
}

TEST(a_file_is_replaced_only_by_what_has_reached_the_disk)
{
    const char *path = scratch_write("synced", "old");
    Error error;
    faults.file_sync = EIO;
    bool is_written = file_write(path, NEW_TEXT, &error);
    faults.file_sync = 0;
    assert_fails_with(is_written, strerror(EIO));
    assert_string_equal(text_of_file(path), "old");
}

TEST(a_write_fails_with_its_folders_sync_unless_the_file_system_has_none)
{
    const char *path = scratch_path("renamed");
    Error error;
    faults.folder_sync = EINVAL;
    bool is_written_without_sync = file_write(path, NEW_TEXT, &error);
    faults.folder_sync = EIO;
    bool is_written_despite_fault = file_write(path, NEW_TEXT, &error);
    faults.folder_sync = 0;
    assert_true(is_written_without_sync);
    assert_fails_with(is_written_despite_fault, strerror(EIO));
}

TEST(a_file_is_written_though_its_folder_cannot_be_opened)
{
    const char *path = scratch_write("last", "old");
    Error error;
    rlim_t usual = limit_descriptors((rlim_t)next_descriptor() + 1);
    bool is_written = file_write(path, NEW_TEXT, &error);
    limit_descriptors(usual);
    assert_ok(is_written);
    assert_string_equal(text_of_file(path), "new");
}

TEST(a_damaged_file_is_not_set_aside_over_an_earlier_one)
{
    assert_true(file_set_aside(scratch_write("book", "first"), &(Error){0}));
    assert_true(file_set_aside(scratch_write("book", "second"), &(Error){0}));
    assert_string_equal(shell("cat book.damaged book.damaged-2")->output, "firstsecond");
}

TEST(a_file_is_said_to_be_kept_only_if_it_was_set_aside)
{
    Error error = {"It is damaged"};
    assert_false(file_set_aside(scratch_path("notes"), &error));
    assert_true(file_set_aside(scratch_write("notes", ""), &error));
    assert_string_equal(error.message, "It is damaged. It has been kept as notes.damaged");
}

TEST(a_folder_lists_the_visible_files_of_a_kind_newest_first)
{
    assert_int_equal(shell("mkdir kept && cd kept && touch -d 2001-01-01 b.x && touch a.X .hidden.x other.y")->status,
                     0);
    FolderList list = folder_list(scratch_path("kept"), ".x");
    assert_int_equal(list.count, 2);
    assert_string_equal(path_name(list.entries[0].path), "a.X");
    folder_list_destroy(&list);
}

TEST(files_of_one_age_are_listed_from_the_last_name_and_a_broken_link_is_not)
{
    assert_int_equal(shell("mkdir twins && cd twins && touch -d 2001-01-01 3 1 5 2 6 4 && ln -s gone 7")->status, 0);
    FolderList list = folder_list(scratch_path("twins"), "");
    char names[16] = "";
    for (int i = 0; i < list.count; i++)
        TEXT_APPEND(names, "%s", path_name(list.entries[i].path));
    assert_string_equal(names, "654321");
    folder_list_destroy(&list);
}

TEST(a_missing_folder_holds_nothing)
{
    FolderList list = folder_list(scratch_path("missing"), "");
    assert_int_equal(list.count, 0);
    assert_non_null(list.entries);
    folder_list_destroy(&list);
    assert_null(list.entries);
    assert_false(folder_find(scratch_path("missing"), "map.png", (char[MAX_PATH_LENGTH]){""}));
}

TEST(a_name_is_found_in_its_own_letter_case_before_any_other)
{
    static const char *const names[] = {"map.png", "MAP.PNG"};
    assert_int_equal(shell("mkdir cases && touch cases/map.png cases/MAP.PNG")->status, 0);
    for (int i = 0; i < COUNT_OF(names); i++) {
        char path[MAX_PATH_LENGTH];
        assert_true(folder_find(scratch_path("cases"), names[i], path));
        assert_string_equal(path_name(path), names[i]);
    }
}

TEST(a_folder_that_cannot_be_made_is_reported_with_the_cause)
{
    Error error;
    scratch_write("plain", "");
    assert_fails_with(folder_create(scratch_path("plain/inner"), &error), "/plain: File exists");
    assert_int_equal(mkdir(scratch_path("sealed"), S_IRUSR | S_IXUSR), 0);
    heed_file_modes();
    assert_fails_with(folder_create(scratch_path("sealed/inner"), &error), "sealed/inner: Permission denied");
}

TEST(a_folder_is_locked_by_one_at_a_time)
{
    Error error;
    int lock = folder_lock(scratch_path("locked"), &error);
    assert_fails_with(folder_lock(scratch_path("locked"), &error) != NONE, "in use by another process");
    assert_int_equal(close(lock), 0);
}

TEST(a_folder_that_cannot_be_locked_is_reported_with_the_cause)
{
    Error error;
    assert_fails_with(folder_lock(scratch_write("no_folder", ""), &error) != NONE, "cannot make the folder");
    const char *folder = scratch_path("crowded");
    rlim_t usual = limit_descriptors(0);
    int lock = folder_lock(folder, &error);
    limit_descriptors(usual);
    assert_fails_with(lock != NONE, "cannot lock");
    assert_contains(error.message, strerror(EMFILE));
}

TEST(a_program_without_standard_input_can_lock_a_folder)
{
    const char *folder = scratch_path("daemon");
    Error error;
    int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    int lock = folder_lock(folder, &error);
    int moved_lock = dup(lock);
    close(lock);
    int second_lock = folder_lock(folder, &error);
    int next = next_descriptor();
    close(moved_lock);
    if (input >= 0) {
        dup2(input, STDIN_FILENO);
        close(input);
    }
    assert_int_equal(lock, STDIN_FILENO);
    assert_int_equal(second_lock, NONE);
    assert_int_equal(next, STDIN_FILENO);
}

TEST(writing_finding_listing_and_reading_leave_no_descriptor_open)
{
    int before = open_descriptors();
    char path[MAX_PATH_LENGTH];
    scratch_write("Tidy", "text");
    assert_true(folder_find(scratch_path("."), "tidy", path));
    assert_string_equal(text_of_file(path), "text");
    FolderList list = folder_list(scratch_path("."), "");
    folder_list_destroy(&list);
    assert_int_equal(open_descriptors(), before);
}

TEST(a_relative_xdg_folder_is_ignored)
{
    char path[MAX_PATH_LENGTH];
    setenv("XDG_SAMPLE_HOME", "relative", true);
    xdg_folder("XDG_SAMPLE_HOME", ".sample", path);
    assert_contains(path, "/.sample/craterfall");
}

TEST(an_xdg_folder_is_where_its_variable_says_or_under_home_or_else_here)
{
    char path[MAX_PATH_LENGTH];
    setenv("HOME", "/house", true);
    setenv("XDG_SAMPLE_HOME", "/elsewhere", true);
    xdg_folder("XDG_SAMPLE_HOME", ".sample", path);
    assert_string_equal(path, "/elsewhere/craterfall");
    unsetenv("XDG_SAMPLE_HOME");
    xdg_folder("XDG_SAMPLE_HOME", ".sample", path);
    assert_string_equal(path, "/house/.sample/craterfall");
    unsetenv("HOME");
    xdg_folder("XDG_SAMPLE_HOME", ".sample", path);
    assert_string_equal(path, "./.sample/craterfall");
}

TEST(an_ending_may_be_the_whole_name_but_no_more)
{
    const char *name = "hills.png";
    assert_true(path_has_ending(strchr(name, '.'), ".png"));
    assert_false(path_has_ending(strchr(name, '.') + 1, ".png"));
}

TEST(a_paths_folder_ends_in_no_slash_unless_it_is_the_root)
{
    static const char *const cases[][2] = {{"a/b/c", "a/b"}, {"a//c", "a"}, {"/c", "/"}, {"c", "."}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char folder[MAX_PATH_LENGTH];
        path_folder(cases[i][0], folder);
        assert_string_equal(folder, cases[i][1]);
    }
}

TEST(a_program_that_is_started_inherits_no_lock_and_no_file_that_is_being_written)
{
    Error error;
    int lock = folder_lock(scratch_path("private"), &error);
    assert_int_equal(fcntl(lock, F_GETFD), FD_CLOEXEC);
    close(lock);
    inheritable_syncs = 0;
    assert_ok(file_write(scratch_path("private/file"), NEW_TEXT, &error));
    assert_int_equal(inheritable_syncs, 0);
}

TEST(nothing_of_a_draft_that_a_crash_left_gets_into_the_file)
{
    char draft[64];
    TEXT_FORMAT(draft, "redone.%d" DRAFT_ENDING, (int)getpid());
    scratch_write(draft, "old and longer");
    Error error;
    assert_ok(file_write(scratch_path("redone"), NEW_TEXT, &error));
    assert_string_equal(text_of_file(scratch_path("redone")), "new");
    assert_false(file_exists(scratch_path(draft)));
}

TEST(a_file_with_no_end_is_refused_at_its_limit)
{
    Error error;
    assert_fails_with(file_read("/dev/zero", 1024, &(Buffer){0}, &error), "larger than the limit of 1 KiB");
}

TEST(a_listed_files_time_is_in_nanoseconds)
{
    assert_int_equal(shell("mkdir timed && touch -d @1000.25 timed/file")->status, 0);
    FolderList list = folder_list(scratch_path("timed"), "");
    assert_int_equal(list.entries[0].changed_ns, 1000250000000);
    folder_list_destroy(&list);
}

RUN_TESTS(CASE(a_read_that_fails_is_not_an_empty_file), CASE(a_file_may_be_as_large_as_its_limit),
          CASE(a_file_is_written_through_a_link_to_it), CASE(what_is_written_is_for_the_users_eyes_only),
          CASE(a_write_that_fails_leaves_no_draft),
          CASE(only_a_write_that_fails_gives_an_error_and_that_names_the_file_as_it_was_given),
          CASE(a_write_that_is_interrupted_or_cut_short_goes_on),
          CASE(a_file_is_replaced_only_by_what_has_reached_the_disk),
          CASE(a_write_fails_with_its_folders_sync_unless_the_file_system_has_none),
          CASE(a_file_is_written_though_its_folder_cannot_be_opened),
          CASE(a_damaged_file_is_not_set_aside_over_an_earlier_one),
          CASE(a_file_is_said_to_be_kept_only_if_it_was_set_aside),
          CASE(a_folder_lists_the_visible_files_of_a_kind_newest_first),
          CASE(files_of_one_age_are_listed_from_the_last_name_and_a_broken_link_is_not),
          CASE(a_missing_folder_holds_nothing), CASE(a_name_is_found_in_its_own_letter_case_before_any_other),
          CASE(a_folder_that_cannot_be_made_is_reported_with_the_cause), CASE(a_folder_is_locked_by_one_at_a_time),
          CASE(a_folder_that_cannot_be_locked_is_reported_with_the_cause),
          CASE(a_program_without_standard_input_can_lock_a_folder),
          CASE(writing_finding_listing_and_reading_leave_no_descriptor_open), CASE(a_relative_xdg_folder_is_ignored),
          CASE(an_xdg_folder_is_where_its_variable_says_or_under_home_or_else_here),
          CASE(an_ending_may_be_the_whole_name_but_no_more),
          CASE(a_paths_folder_ends_in_no_slash_unless_it_is_the_root),
          CASE(a_program_that_is_started_inherits_no_lock_and_no_file_that_is_being_written),
          CASE(nothing_of_a_draft_that_a_crash_left_gets_into_the_file),
          CASE(a_file_with_no_end_is_refused_at_its_limit), CASE(a_listed_files_time_is_in_nanoseconds))
