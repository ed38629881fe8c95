/* Field tables as bits, deltas and hashes. */
#include "base/field_bits.h"
#include "support/check.h"

typedef struct Mover {
    int32_t place, colour;
    bool is_lit;
} Mover;

typedef struct Label {
    char text[40];
} Label;

typedef struct Sign {
    Label label;
} Sign;

typedef struct Scores {
    int32_t points[40];
} Scores;

static const Field MOVER_FIELDS[] = {
    {AT(Mover, place), RANGE(-100, 100), .is_busy = true, .change_bits = 2},
    {AT(Mover, colour), RANGE(0, 7)},
    {AT(Mover, is_lit), FLAG},
    {0},
};
static const Field LABEL_FIELDS[] = {{AT(Label, text), TEXT}, {0}};
static const Field SIGN_FIELDS[] = {{AT(Sign, label), GROUP(LABEL_FIELDS)}, {0}};
static const Field SCORES_FIELDS[] = {{ARRAY_AT(Scores, points), RANGE(0, INT32_MAX)}, {0}};

typedef struct Delivery {
    bool is_read;
    size_t bits;
    Mover mover;
} Delivery;

static Delivery deliver(Mover mover, Mover writers_base, Mover readers_base)
{
    uint8_t bytes[32];
    BitWriter writer = BIT_WRITER(bytes);
    fields_write_delta(MOVER_FIELDS, &mover, &writers_base, &writer);
    Delivery delivery = {.bits = writer.position, .mover = readers_base};
    delivery.is_read = fields_read_delta(MOVER_FIELDS, &delivery.mover, &(BitReader){.bytes = bits_written(&writer)});
    return delivery;
}

TEST(a_delta_spends_nothing_on_quiet_fields_until_one_of_them_changes)
{
    static const Mover base = {10, 3, true};
    static const struct {
        Mover mover;
        size_t bits;
    } changes[] = {{{10, 3, true}, 2}, {{11, 3, true}, 6}, {{10, 3, false}, 4}, {{10, 4, true}, 7}};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        Delivery delivery = deliver(changes[i].mover, base, base);
        assert_true(delivery.is_read && fields_equal(MOVER_FIELDS, &delivery.mover, &changes[i].mover));
        assert_int_equal(delivery.bits, changes[i].bits);
    }
}

TEST(a_delta_clamps_a_value_or_a_base_that_is_out_of_range)
{
    static const struct {
        int32_t base, place, read;
    } moves[] = {{0, 150, 100}, {0, -150, -100}, {150, 20, 20}, {-150, 20, 20}};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        Mover base = {moves[i].base};
        Delivery delivery = deliver((Mover){moves[i].place}, base, base);
        assert_true(delivery.is_read);
        assert_int_equal(delivery.mover.place, moves[i].read);
    }
}

TEST(a_delta_that_leads_out_of_range_is_refused_and_leaves_a_value_in_range)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        assert_true(deliver((Mover){sign * 10}, (Mover){0}, (Mover){sign * 90}).is_read);
        Delivery delivery = deliver((Mover){sign * 11}, (Mover){0}, (Mover){sign * 90});
        assert_false(delivery.is_read);
        assert_between(delivery.mover.place, -100, 100);
    }
}

static bool read_label(Label *label, const char *text, int length)
{
    uint8_t bytes[2 * sizeof *label];
    BitWriter writer = BIT_WRITER(bytes);
    bits_write_ranged(&writer, length, 0, sizeof label->text - 1);
    for (int i = 0; i < length; i++)
        bits_write(&writer, (uint8_t)text[i], 8);
    return fields_read(LABEL_FIELDS, label, &(BitReader){.bytes = bits_written(&writer)});
}

TEST(text_is_read_with_its_nul_and_no_other)
{
    Label label = {"something longer"};
    assert_true(read_label(&label, "abc", 3));
    assert_string_equal(label.text, "abc");
    assert_false(read_label(&label, "a\0c", 3));
}

TEST(groups_are_equal_by_their_members)
{
    assert_true(fields_equal(SIGN_FIELDS, &(Sign){{"a\0x"}}, &(Sign){{"a\0y"}}));
    assert_false(fields_equal(SIGN_FIELDS, &(Sign){{"a"}}, &(Sign){{"b"}}));
}

TEST(a_hash_covers_the_end_of_a_long_text_and_of_a_long_array)
{
    Label label = {""};
    memset(label.text, 'a', sizeof label.text - 1);
    uint64_t before = fields_hash(LABEL_FIELDS, &label, 0);
    label.text[sizeof label.text - 2] = 'b';
    assert_int_not_equal(fields_hash(LABEL_FIELDS, &label, 0), before);

    Scores scores = {0};
    before = fields_hash(SCORES_FIELDS, &scores, 0);
    scores.points[COUNT_OF(scores.points) - 1] = 1;
    assert_int_not_equal(fields_hash(SCORES_FIELDS, &scores, 0), before);
}

static const char *name_if_odd(int value)
{
    return value % 2 ? "odd" : "";
}

TEST(a_choice_with_no_name_cannot_be_found)
{
    static const Field field = {CHOICE(2, name_if_odd)};
    assert_int_equal(field_find_choice(&field, "odd"), 1);
    assert_int_equal(field_find_choice(&field, ""), NONE);
}

TEST(a_text_that_fills_its_array_with_no_end_is_packed_without_its_last_byte)
{
    typedef struct Word {
        char text[4];
    } Word;
    static const Field fields[] = {{AT(Word, text), TEXT}, {0}};
    assert_int_equal(fields_hash(fields, &(Word){{'a', 'b', 'c', 'd'}}, 0), fields_hash(fields, &(Word){"abc"}, 0));
}

RUN_TESTS(CASE(a_delta_spends_nothing_on_quiet_fields_until_one_of_them_changes),
          CASE(a_delta_clamps_a_value_or_a_base_that_is_out_of_range),
          CASE(a_delta_that_leads_out_of_range_is_refused_and_leaves_a_value_in_range),
          CASE(text_is_read_with_its_nul_and_no_other), CASE(groups_are_equal_by_their_members),
          CASE(a_hash_covers_the_end_of_a_long_text_and_of_a_long_array), CASE(a_choice_with_no_name_cannot_be_found),
          CASE(a_text_that_fills_its_array_with_no_end_is_packed_without_its_last_byte))
