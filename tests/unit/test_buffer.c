/* When a buffer allocates. */
#include "base/buffer.h"
#include "support/check.h"

TEST(an_empty_buffer_allocates_only_when_it_is_asked_for_room)
{
    Buffer buffer = {0};
    buffer_append(&buffer, NULL, 0);
    buffer_drop_front(&buffer, 0);
    assert_null(buffer.data);
    assert_non_null(buffer_reserve(&buffer, 0));
    buffer_destroy(&buffer);
}

TEST(a_buffer_grows_only_when_it_is_full)
{
    Buffer buffer = {0};
    int growths = 0;
    for (int i = 0; i < 10000; i++) {
        Buffer before = buffer;
        buffer_append(&buffer, "x", 1);
        assert_int_equal(buffer.capacity != before.capacity, before.size == before.capacity);
        growths += buffer.capacity != before.capacity;
    }
    assert_between(growths, 1, 30);
    buffer_destroy(&buffer);
}

RUN_TESTS(CASE(an_empty_buffer_allocates_only_when_it_is_asked_for_room), CASE(a_buffer_grows_only_when_it_is_full))
