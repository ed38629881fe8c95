/* On which tick a player's inputs count, however they arrive. */
#include "base/field_bits.h"
#include "server/input_queue.h"
#include "support/check.h"

static void send(InputQueue *queue, int now, int first_tick, const Buttons *buttons, int count)
{
    uint8_t tail[MAX_TAIL_BYTES];
    BitWriter writer = BIT_WRITER(tail);
    for (int i = 0; i < count; i++)
        fields_write_delta(INPUT_FIELDS, &(Input){buttons[i]}, &(Input){i ? buttons[i - 1] : 0}, &writer);
    Message batch = {MESSAGE_INPUTS, .inputs = {.first_tick = low_bits_of(first_tick, TICK_BITS), .count = count},
                     .tail = bits_written(&writer)};
    assert_true(input_queue_add(queue, &batch, now));
}

TEST(each_input_counts_on_its_own_tick_even_where_the_tick_wraps)
{
    InputQueue queue = {0};
    int now = (1 << TICK_BITS) * 3 - 2;
    send(&queue, now, now + 2, (Buttons[]){BUTTON_LEFT, BUTTON_JUMP, BUTTON_RIGHT}, 3);
    static const Buttons expected[] = {BUTTON_CANCEL, BUTTON_LEFT, BUTTON_JUMP, BUTTON_RIGHT, BUTTON_RIGHT};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(input_queue_take(&queue, now + 1 + i).buttons, expected[i]);
}

TEST(a_repeat_cannot_change_what_was_sent_before)
{
    InputQueue queue = {0};
    send(&queue, 100, 101, (Buttons[]){BUTTON_LEFT}, 1);
    send(&queue, 100, 101, (Buttons[]){BUTTON_RIGHT, BUTTON_UP}, 2);
    assert_int_equal(input_queue_take(&queue, 101).buttons, BUTTON_LEFT);
    assert_int_equal(input_queue_take(&queue, 102).buttons, BUTTON_UP);
}

TEST(a_tap_that_comes_late_still_counts_once)
{
    InputQueue queue = {0};
    send(&queue, 100, 96, (Buttons[]){0, BUTTON_JUMP, 0}, 3);
    assert_int_equal(input_queue_take(&queue, 101).buttons, BUTTON_JUMP);
    assert_int_equal(input_queue_take(&queue, 102).buttons, 0);

    SnapshotHeader header = {0};
    input_queue_report(&queue, 102, &header);
    assert_true(header.has_lead && header.input_lead == -5 && header.newest_input == -4);
}

TEST(a_player_who_goes_quiet_lets_go_without_firing)
{
    InputQueue queue = {0};
    send(&queue, 100, 101, (Buttons[]){BUTTON_FIRE | BUTTON_LEFT}, 1);
    for (int tick = 101; tick < 140; tick++)
        assert_int_equal(input_queue_take(&queue, tick).buttons,
                         tick <= 126 ? BUTTON_FIRE | BUTTON_LEFT : BUTTON_CANCEL);
}

TEST(inputs_from_the_far_future_are_dropped_and_do_not_block_later_ones)
{
    InputQueue queue = {0};
    send(&queue, 100, 5000, (Buttons[]){BUTTON_FIRE}, 1);
    send(&queue, 100, 101, (Buttons[]){BUTTON_LEFT}, 1);
    assert_int_equal(input_queue_take(&queue, 101).buttons, BUTTON_LEFT);
}

TEST(an_input_is_kept_only_if_it_is_less_than_the_greatest_lead_early)
{
    for (int lead = MAX_INPUT_LEAD - 1; lead <= MAX_INPUT_LEAD; lead++) {
        InputQueue queue = {0};
        send(&queue, 100, 101 + lead, (Buttons[]){BUTTON_LEFT}, 1);
        assert_int_equal(input_queue_take(&queue, 101 + lead).buttons == BUTTON_LEFT, lead < MAX_INPUT_LEAD);
    }
}

TEST(a_button_that_is_held_counts_from_the_next_tick_if_it_comes_late)
{
    InputQueue queue = {0};
    send(&queue, 100, 98, (Buttons[]){BUTTON_LEFT}, 1);
    assert_int_equal(input_queue_take(&queue, 101).buttons, BUTTON_LEFT);
    assert_int_equal(input_queue_take(&queue, 102).buttons, BUTTON_LEFT);
}

TEST(a_report_tells_of_the_input_that_had_least_time_to_spare)
{
    InputQueue queue = {0};
    send(&queue, 100, 106, (Buttons[]){0}, 1);
    send(&queue, 104, 107, (Buttons[]){0}, 1);
    send(&queue, 104, 108, (Buttons[]){0}, 1);
    SnapshotHeader header = {0};
    input_queue_report(&queue, 104, &header);
    assert_int_equal(header.input_lead, 2);
}

TEST(a_batch_with_bytes_left_over_is_malformed)
{
    Message batch = {MESSAGE_INPUTS, .tail = {(const uint8_t[]){0}, 1}};
    assert_false(input_queue_add(&(InputQueue){0}, &batch, 100));
}

TEST(of_presses_that_were_over_before_they_came_all_count_but_steering)
{
    for (int button = BUTTON_LEFT; button <= BUTTON_CANCEL; button <<= 1) {
        InputQueue queue = {0};
        send(&queue, 100, 96, (Buttons[]){(Buttons)button, 0}, 2);
        assert_int_equal(input_queue_take(&queue, 101).buttons, button & ~BUTTONS_STEER);
    }
}

RUN_TESTS(CASE(each_input_counts_on_its_own_tick_even_where_the_tick_wraps),
          CASE(a_repeat_cannot_change_what_was_sent_before), CASE(a_tap_that_comes_late_still_counts_once),
          CASE(a_player_who_goes_quiet_lets_go_without_firing),
          CASE(inputs_from_the_far_future_are_dropped_and_do_not_block_later_ones),
          CASE(an_input_is_kept_only_if_it_is_less_than_the_greatest_lead_early),
          CASE(a_button_that_is_held_counts_from_the_next_tick_if_it_comes_late),
          CASE(a_report_tells_of_the_input_that_had_least_time_to_spare),
          CASE(a_batch_with_bytes_left_over_is_malformed),
          CASE(of_presses_that_were_over_before_they_came_all_count_but_steering))
