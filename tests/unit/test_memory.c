/* What is asked of the allocator, and what happens when it has nothing to give. */
#include "base/memory.h"
#include "files/png_file.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <malloc.h>
#include <png.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* ASan would otherwise end the program itself. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1";
}

/* The counts are glibc's, and stay at nothing if a sanitizer has replaced its allocator. */
static struct mallinfo2 heap_counts(void)
{
    struct mallinfo2 counts = mallinfo2();
    if (!counts.arena)
        skip();
    return counts;
}

TEST(a_program_that_runs_out_of_memory_says_so_and_aborts)
{
    const char *printed = scratch_write("printed", "");
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_DUMPABLE, 0);
        dup2(open(printed, O_WRONLY | O_CLOEXEC), STDERR_FILENO);
        void *volatile block = memory_new(PTRDIFF_MAX, 1);
        free(block);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    assert_contains(text_of_file(printed), "craterfall: out of memory\n");
}

TEST(a_block_of_no_bytes_is_still_a_block)
{
    void *block = memory_resize(memory_new(0, 1), 0);
    assert_non_null(block);
    free(block);
}

TEST(a_lazy_program_gets_fresh_pages_for_a_large_block_after_freeing_a_larger)
{
    memory_keep_blocks_lazy();
    void *volatile block = memory_new(8, 1 << 20); /* or the compiler may drop a block that is never used */
    free(block);
    size_t mapped = heap_counts().hblkhd;
    block = memory_new(4, 1 << 20);
    assert_true(heap_counts().hblkhd >= mapped + (4 << 20));
    free(block);
}

/* One pixel, after a comment of that many bytes. */
static const char *write_commented_picture(size_t comment_bytes)
{
    const char *path = scratch_path("commented.png");
    char *comment = memset(memory_new(comment_bytes + 1, 1), 'x', comment_bytes);
    FILE *file = fopen(path, "wb");
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_info *info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 1, 1, 8, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_text(png, info, &(png_text){PNG_TEXT_COMPRESSION_zTXt, (char[]){"Comment"}, comment}, 1);
    png_set_rows(png, info, (uint8_t *[]){&(uint8_t){255}});
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    free(comment);
    return path;
}

static size_t bytes_in_use(void)
{
    struct mallinfo2 counts = heap_counts();
    return counts.uordblks + counts.hblkhd;
}

static void ignore_size(void *context, int width, int height)
{
    (void)context;
    (void)width;
    (void)height;
}

static void note_bytes_in_use(void *noted, const PixelRun *run)
{
    (void)run;
    *(size_t *)noted = bytes_in_use();
}

TEST(the_comments_in_a_picture_are_not_unpacked)
{
    size_t before = bytes_in_use();
    size_t while_decoding = 0;
    Buffer png = {0};
    Error error;
    assert_ok(file_read(write_commented_picture(2 << 20), 1 << 20, &png, &error));
    assert_ok(png_visit(buffer_bytes(&png), (PngVisitor){ignore_size, note_bytes_in_use, &while_decoding}, &error));
    assert_between(while_decoding, 1, (double)before + (1 << 20));
    buffer_destroy(&png);
}

RUN_TESTS(CASE(a_program_that_runs_out_of_memory_says_so_and_aborts), CASE(a_block_of_no_bytes_is_still_a_block),
          CASE(a_lazy_program_gets_fresh_pages_for_a_large_block_after_freeing_a_larger),
          CASE(the_comments_in_a_picture_are_not_unpacked))
