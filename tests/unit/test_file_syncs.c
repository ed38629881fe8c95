/* What file_write asks of the disk. */
#include "base/text.h"
#include "files/folder.h"
#include "support/scratch.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static char syncs[64];
static int folder_errno;

/* Takes the place of the C library's. */
int fsync(int descriptor) // NOLINT(readability-inconsistent-declaration-parameter-name)
{
    struct stat synced = {0};
    struct stat folder = {0};
    assert_true(fstat(descriptor, &synced) == 0 && stat(scratch_path(""), &folder) == 0);
    bool is_folder = synced.st_ino == folder.st_ino;
    TEXT_APPEND(syncs, "%s %s;", is_folder ? "folder" : "file", file_exists(scratch_path("kept")) ? "after" : "before");
    errno = is_folder ? folder_errno : 0;
    return errno ? -1 : 0;
}

static bool write_anew(const char *path, Error *error)
{
    *syncs = '\0';
    unlink(scratch_path("kept"));
    return file_write(path, (Bytes){(const uint8_t *)"new", 3}, error);
}

TEST(a_file_is_synced_before_it_takes_its_name_and_its_folder_after)
{
    Error error;
    assert_ok(write_anew(scratch_path("kept"), &error));
    assert_string_equal(syncs, "file before;folder after;");
    assert_int_equal(chdir(scratch_path("")), 0);
    assert_ok(write_anew("kept", &error));
    assert_string_equal(syncs, "file before;folder after;");
}

TEST(a_folder_that_fails_to_sync_is_an_error_unless_its_file_system_never_does)
{
    Error error;
    folder_errno = EIO;
    assert_fails_with(write_anew(scratch_path("kept"), &error), "Input/output error");
    folder_errno = EINVAL;
    assert_ok(write_anew(scratch_path("kept"), &error));
    folder_errno = 0;
}

RUN_TESTS(CASE(a_file_is_synced_before_it_takes_its_name_and_its_folder_after),
          CASE(a_folder_that_fails_to_sync_is_an_error_unless_its_file_system_never_does))
