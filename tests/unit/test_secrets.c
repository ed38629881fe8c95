/* Keys, their digests, and passwords. */
#include "proto/secrets.h"
#include "support/check.h"

#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* By chance this would fail once in 2^119 runs. */
TEST(each_bit_of_a_random_key_comes_out_both_ways)
{
    Key ones = {0};
    Key zeros = {0};
    for (int i = 0; i < 128; i++) {
        Key key = key_random();
        for (int at = 0; at < KEY_BYTES; at++) {
            ones.bytes[at] |= key.bytes[at];
            zeros.bytes[at] |= (uint8_t)~key.bytes[at];
        }
    }
    for (int at = 0; at < KEY_BYTES; at++)
        assert_int_equal(ones.bytes[at] & zeros.bytes[at], UINT8_MAX);
}

TEST(a_digest_is_not_the_key_that_it_stands_for_and_no_key_has_none)
{
    Key key = {{1}};
    Key digest = key_digest(&key);
    assert_true(key_is_set(&digest));
    assert_false(key_equals(&digest, &key));
    digest = key_digest(&(Key){0});
    assert_false(key_is_set(&digest));
}

static rlim_t bytes_mapped(void)
{
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    assert_non_null(fgets(pages, sizeof pages, file));
    fclose(file);
    return strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

/* No key would mean no password. */
TEST(a_password_that_there_is_no_memory_to_stretch_ends_the_program)
{
    Key server_key = key_random();
    rlim_t limit = bytes_mapped() + (8 << 20); /* enough for a sanitizer, and not for Argon2 */
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        prctl(PR_SET_DUMPABLE, 0);
        setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit});
        key_from_password("sesame", &server_key);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}

/* Stored digests, and clients of other versions, depend on each of these figures. */
TEST(a_password_is_stretched_by_three_passes_of_argon2id_over_16_mib)
{
    Key server_key = key_random();
    Key expected;
    assert_int_equal(crypto_pwhash(expected.bytes, KEY_BYTES, "sesame", strlen("sesame"), server_key.bytes, 3, 16 << 20,
                                   crypto_pwhash_ALG_ARGON2ID13),
                     0);
    Key key = key_from_password("sesame", &server_key);
    assert_memory_equal(key.bytes, expected.bytes, KEY_BYTES);
}

RUN_TESTS(CASE(each_bit_of_a_random_key_comes_out_both_ways),
          CASE(a_digest_is_not_the_key_that_it_stands_for_and_no_key_has_none),
          CASE(a_password_that_there_is_no_memory_to_stretch_ends_the_program),
          CASE(a_password_is_stretched_by_three_passes_of_argon2id_over_16_mib))
