/* What the game keeps on disk. */
#include "app/prefs.h"
#include "base/text.h"
#include "finder/address_book.h"
#include "finder/ticket.h"
#include "support/scratch.h"

TEST(settings_come_back_as_they_were_saved_whatever_the_names)
{
    Prefs prefs;
    Prefs again;
    Error error;
    assert_ok(prefs_load(&prefs, scratch_path("new/folder"), &error));
    static const char *const names[] = {"a ; b", "# 1", "\"quoted\"", "it's", "'\" ;'", "[x]", "= y # z", "\xc3\xa9"};
    for (int i = 0; i < COUNT_OF(names); i++)
        TEXT_COPY(prefs.look.unit_names[i], names[i]);
    prefs.shake = false;
    bindings_set(&prefs.bindings, ACTION_FIRE, SLOT_KEY, SDL_SCANCODE_SEMICOLON);
    bindings_set(&prefs.bindings, ACTION_JUMP, SLOT_KEY, SDL_SCANCODE_APOSTROPHE);
    bindings_set(&prefs.bindings, ACTION_CHAT, SLOT_PAD, SDL_CONTROLLER_BUTTON_A);
    assert_ok(prefs_save(&prefs, scratch_path("new/folder"), &error));
    assert_ok(prefs_load(&again, scratch_path("new/folder"), &error));
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(again.look.unit_names[i], names[i]);
    assert_memory_equal(&again.bindings, &prefs.bindings, sizeof(Bindings));
    assert_true(!again.shake && again.flashes && again.bindings.codes[ACTION_JUMP][SLOT_PAD] == NONE);
}

TEST(damaged_settings_are_reported_and_kept_aside_each_time)
{
    Prefs prefs;
    Error error;
    for (int i = 0; i < 2; i++) {
        scratch_write("settings.ini", i ? "second" : "[settings]\nname = Kept\nshake = maybe\n");
        assert_fails_with(prefs_load(&prefs, scratch_path(""), &error),
                          i ? "kept as settings.ini.damaged-2" : "settings.ini:3: shake: 'maybe' is not");
        assert_string_equal(prefs.name, "");
        assert_ok(prefs_save(&prefs, scratch_path(""), &error));
    }
    assert_contains(text_of_file(scratch_path("settings.ini.damaged")), "name = Kept");
    assert_string_equal(text_of_file(scratch_path("settings.ini.damaged-2")), "second");
}

TEST(two_games_add_to_one_address_book_and_the_newest_comes_first)
{
    static AddressBook first;
    static AddressBook second;
    Key keys[] = {key_random(), key_random()};
    Error error;
    assert_ok(address_book_note(&first, scratch_path("book"), "a.example:1", &keys[0], &error));
    assert_ok(address_book_note(&second, scratch_path("book"), "b.example:1", &keys[1], &error));
    assert_ok(address_book_note(&first, scratch_path("book"), "A.example:1", &keys[0], &error));
    assert_ok(address_book_load(&second, scratch_path("book"), &error));
    Key known = address_book_key(&second, "B.EXAMPLE:1");
    Key unknown = address_book_key(&second, "b.example:2");
    assert_true(second.count == 2 && strcmp(second.servers[0].target, "A.example:1") == 0);
    assert_true(key_equals(&known, &keys[1]) && !key_is_set(&unknown));
}

TEST(a_token_is_kept_for_the_next_run_but_not_shown_to_a_second_game)
{
    Key token = key_random();
    Ticket running = ticket_take(scratch_path("state"), "host:1", "../Ann");
    ticket_store(&running, &token);
    Ticket second = ticket_take(scratch_path("state"), "host:1", "../Ann");
    assert_true(second.file && !key_is_set(&second.token));
    ticket_release(&running);
    ticket_release(&second);

    Ticket restarted = ticket_take(scratch_path("state"), "host:1", "../Ann");
    Ticket elsewhere = ticket_take(scratch_path("state"), "host:2", "../Ann");
    assert_true(key_equals(&restarted.token, &token) && !key_is_set(&elsewhere.token));
    ticket_release(&restarted);
    ticket_release(&elsewhere);
}

RUN_TESTS(CASE(settings_come_back_as_they_were_saved_whatever_the_names),
          CASE(damaged_settings_are_reported_and_kept_aside_each_time),
          CASE(two_games_add_to_one_address_book_and_the_newest_comes_first),
          CASE(a_token_is_kept_for_the_next_run_but_not_shown_to_a_second_game))
