#include "support/operating.h"

#include "base/text.h"
#include "files/file.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/un.h>
#include <unistd.h>

HostRange range_of(const char *text)
{
    HostRange range;
    assert_true(host_range_parse(text, &range, &(uint16_t){0}));
    return range;
}

int call_at(Address address)
{
    int caller = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in place = {AF_INET, htons(address.port), {address.host}};
    assert_int_equal(connect(caller, (const struct sockaddr *)&place, sizeof place), 0);
    return caller;
}

int call_admin(const char *folder, const char *text)
{
    int opened = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    TEXT_FORMAT(address.sun_path, "/proc/self/fd/%d/admin.sock", opened);
    int caller = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(connect(caller, (const struct sockaddr *)&address, sizeof address), 0);
    close(opened);
    assert_true(file_write_all(caller, (Bytes){(const uint8_t *)text, strlen(text)}));
    return caller;
}

int hold_port(uint32_t host)
{
    int held = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr = {host}};
    assert_int_equal(bind(held, (const struct sockaddr *)&place, sizeof place), 0);
    return held;
}

double metric(const char *page, const char *name)
{
    char start[128];
    TEXT_FORMAT(start, "\n%s ", name);
    assert_contains(page, start);
    return strtod(strstr(page, start) + strlen(start), NULL);
}
