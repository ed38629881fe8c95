#include "support/denial.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    COUNTED_DESCRIPTORS = 1024
};

void heed_file_modes(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct powers[_LINUX_CAPABILITY_U32S_3] = {0};
    uint32_t overrides = CAP_TO_MASK(CAP_DAC_OVERRIDE) | CAP_TO_MASK(CAP_DAC_READ_SEARCH);
    assert_int_equal(syscall(SYS_capget, &header, powers), 0);
    powers[0].effective &= ~overrides;
    powers[0].permitted &= ~overrides;
    assert_int_equal(syscall(SYS_capset, &header, powers), 0);
    /* Or each program that root starts would have them back. This needs no capability, which a container may lack. */
    assert_int_equal(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L), 0);
}

int open_descriptors(void)
{
    int count = 0;
    for (int descriptor = 0; descriptor < COUNTED_DESCRIPTORS; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

rlim_t limit_descriptors(rlim_t most)
{
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, before.rlim_max}), 0);
    return before.rlim_cur;
}

uint8_t *copy_before_a_fence(Bytes bytes)
{
    static uint8_t *fence;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (!fence) {
        uint8_t *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_true(pages != MAP_FAILED);
        fence = pages + page;
        assert_int_equal(mprotect(fence, page, PROT_NONE), 0);
    }
    assert_true(bytes.size <= page);
    return memcpy(fence - bytes.size, bytes.data, bytes.size);
}
