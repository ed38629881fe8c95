/* From the title, through the lobby, to a shot, with each device alone; and what must not fire one. */
#include "base/text.h"
#include "desk/desk.h"

static Screens *screens;

static Client *client(void)
{
    return screens->app->visit.client;
}

static const UnitView *own_unit(void)
{
    return view_unit(client_view(client()), view_team(client_view(client()), 0)->unit);
}

static bool has_fired(void)
{
    return view_status(client_view(client()))->phase != PHASE_PLAY ||
           view_status(client_view(client()))->active_team != 0;
}

static void open_title(void)
{
    desk_prepare();
    screens = desk_open_game();
    DESK_UNTIL(desk_shows("title"));
}

static void await_lobby(void)
{
    DESK_UNTIL(desk_shows("lobby") && client_roster(client())->room.seat_count == 2);
}

static void start_quick_game(void)
{
    open_title();
    desk_do("key Return");
    DESK_UNTIL(desk_is_in_control());
}

TEST(by_keyboard)
{
    open_title();
    desk_do("key Down key Down key Return");
    await_lobby();
    desk_do("key Return");
    DESK_UNTIL(desk_is_in_control());

    desk_do("key F2 key 5 keydown Up sleep 0.4 keyup Up keydown Left sleep 0.1 keyup Left");
    DESK_UNTIL(own_unit()->facing < 0 && own_unit()->elevation * ELEVATION_STEP > DEGREES(33) &&
               WEAPONS[own_unit()->weapon].family == FAMILY_THROWN);
    desk_do("keydown space sleep 0.5 keyup space");
    DESK_UNTIL(has_fired());
    desk_close_game();
}

TEST(by_mouse)
{
    open_title();
    desk_click_widget(3);
    await_lobby();
    desk_click_focused();
    DESK_UNTIL(desk_is_in_control());

    desk_do("mousemove 640 300 click 3");
    DESK_UNTIL(desk_shows("weapons"));
    desk_click_widget(1);
    DESK_UNTIL(desk_is_in_control() && own_unit()->weapon != 0);
    desk_do("mousemove 640 300 click 3");
    DESK_UNTIL(desk_shows("weapons"));
    desk_click_widget(0);
    DESK_UNTIL(desk_is_in_control() && own_unit()->weapon == 0);

    /* The buttons beside the weapon move the unit, and do not fire. */
    desk_do("mousemove 370 694 mousedown 1");
    DESK_UNTIL(own_unit()->footing == FOOTING_AIR);
    desk_do("mouseup 1 mousemove 200 150");
    DESK_UNTIL(own_unit()->footing == FOOTING_IDLE);
    assert_false(has_fired());
    desk_do("mousedown 1 sleep 0.5 mouseup 1");
    DESK_UNTIL(has_fired());
    desk_close_game();
}

static SDL_Joystick *plug_in_pad(void)
{
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    DESK_UNTIL(screens->app->devices.pads[0]);
    return pad;
}

static void tap(SDL_Joystick *pad, SDL_GameControllerButton button)
{
    for (int is_down = 1; is_down >= 0; is_down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)is_down);
        desk_run_frames(is_down ? 1 : 3);
    }
}

TEST(by_a_gamepad_that_is_plugged_in_late_and_pulled_out_in_mid_charge)
{
    open_title();
    SDL_Joystick *pad = plug_in_pad();
    tap(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    tap(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    tap(pad, SDL_CONTROLLER_BUTTON_A);
    await_lobby();
    tap(pad, SDL_CONTROLLER_BUTTON_A);
    DESK_UNTIL(desk_is_in_control());

    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -20000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTY, -20000);
    DESK_UNTIL(own_unit()->facing < 0 && abs(own_unit()->elevation * ELEVATION_STEP - DEGREES(45)) < DEGREES(2));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    DESK_UNTIL(mirror_charge(&client()->mirror) > 0);
    SDL_JoystickDetachVirtual(0);
    SDL_JoystickClose(pad);
    desk_run_frames(100);
    assert_true(!has_fired() && own_unit()->charge_ticks == 0);

    pad = plug_in_pad();
    desk_run_frames(2);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    DESK_UNTIL(own_unit()->charge_ticks > 10 || has_fired());
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    DESK_UNTIL(has_fired());
    SDL_JoystickClose(pad);
    desk_close_game();
}

/* With a slow charge, so that however slow the machine the shot cannot leave by itself. */
static void start_charging_slowly(void)
{
    open_title();
    GamePlan plan;
    Error error;
    assert_ok(game_plan_load(&plan, &(GameWish){.seed = 1}, &error));
    plan.setup.rules.physics.charge_ticks = 500;
    plan.setup.rules.physics.walk_speed = FIXED(0.05);
    app_play(screens->app, &plan);
    DESK_UNTIL(desk_is_in_control());
    desk_do("keydown Left keydown space");
    DESK_UNTIL(own_unit()->charge_ticks > 0);
}

static void assert_all_was_let_go(void)
{
    DESK_UNTIL(own_unit()->charge_ticks == 0 && own_unit()->footing == FOOTING_IDLE);
    desk_do("keyup space keyup Left sleep 0.5");
    assert_false(has_fired());
}

TEST(opening_chat_lets_go_of_the_keys_and_fires_nothing)
{
    start_charging_slowly();
    desk_do("key t");
    assert_all_was_let_go();
    desk_do("key ctrl+u type 'a d w'");
    SDL_SetClipboardText(" pasted\ntext");
    desk_do("key BackSpace key ctrl+v key Return");
    DESK_UNTIL(client()->room.chat.total == 1);
    assert_string_equal(chat_log_line(&client()->room.chat, 0)->text, "a d pasted text");
    desk_do("sleep 0.3");
    assert_true(!has_fired() && own_unit()->footing == FOOTING_IDLE);
    desk_close_game();
}

TEST(losing_the_focus_does_too)
{
    start_charging_slowly();
    SDL_Window *other = SDL_CreateWindow("Other", 0, 0, 50, 50, 0);
    desk_do("search --sync --onlyvisible --name Other windowfocus --sync");
    assert_all_was_let_go();
    SDL_DestroyWindow(other);
    desk_close_game();
}

TEST(on_another_keyboard_layout_the_keys_are_in_the_same_places)
{
    enum {
        PLACE_OF_A = 38
    }; /* an X key code; on this layout it is Q */
    desk_prepare();
    assert_int_equal(shell("setxkbmap fr")->status, 0);
    start_quick_game();
    desk_do("keydown %d sleep 0.1 keyup %d", PLACE_OF_A, PLACE_OF_A);
    DESK_UNTIL(own_unit()->facing < 0);
    desk_do("keydown Right sleep 0.1 keyup Right");
    DESK_UNTIL(own_unit()->facing > 0);
    desk_do("keydown %d sleep 0.1 keyup %d", PLACE_OF_A, PLACE_OF_A);
    DESK_UNTIL(own_unit()->facing < 0);
    assert_string_equal(binding_label(&screens->app->prefs.bindings, ACTION_LEFT, SLOT_SECOND_KEY), "Q");
    desk_close_game();
    assert_int_equal(shell("setxkbmap us")->status, 0);
}

TEST(pausing_a_local_game_stops_it)
{
    start_quick_game();
    desk_do("key Escape");
    DESK_UNTIL(desk_shows("menu"));
    int tick = client_view(client())->tick;
    desk_do("sleep 3 key Escape");
    DESK_UNTIL(client_view(client())->tick > tick);
    assert_between(client_view(client())->tick - tick, 1, 2 * TICKS_PER_SECOND);
    assert_true(client()->reconnects == 0 && !client_roster(client())->seats[0].is_bot_playing);
    desk_close_game();
}

TEST(a_rebound_key_works_and_is_remembered)
{
    open_title();
    screens->settings = (SettingsScreen){.is_open = true, .tab = 2};
    DESK_UNTIL(desk_shows("settings"));
    desk_click_widget(3 + ACTION_FIRE * BINDING_SLOTS);
    DESK_UNTIL(desk_shows("binding"));
    desk_do("key g");
    DESK_UNTIL(desk_shows("settings"));
    desk_do("key Escape");
    desk_close_game();

    screens = desk_open_game();
    desk_do("key Return");
    DESK_UNTIL(desk_is_in_control());
    desk_do("keydown space sleep 0.3 keyup space sleep 0.3");
    assert_false(has_fired());
    desk_do("keydown g sleep 0.3 keyup g");
    DESK_UNTIL(has_fired());
    desk_close_game();
}

TEST(a_colour_and_an_emblem_are_picked_in_the_lobby)
{
    enum {
        AFTER_THE_NAME = 1,
        DONE = -2,
    };
    open_title();
    desk_do("key Down key Down key Return");
    await_lobby();
    desk_click_widget(0);
    DESK_UNTIL(desk_shows("team"));
    desk_click_widget(AFTER_THE_NAME + 6);
    desk_click_widget(AFTER_THE_NAME + TEAM_COLOURS + 9);
    desk_click_widget(DONE);
    const TeamLook *look = &client_roster(client())->seats[0].look;
    DESK_UNTIL(look->colour == 6 && look->emblem == 9);
    desk_close_game();
}

TEST(from_rules_that_are_not_on_the_list_a_step_back_goes_to_its_last)
{
    open_title();
    desk_do("key Down key Down key Return");
    await_lobby();
    const char *name = client_roster(client())->setup.rules.name;
    Setup setup = client_roster(client())->setup;
    TEXT_COPY(setup.rules.name, "Mine");
    client_offer_setup(client(), &setup, NULL);
    DESK_UNTIL(strcmp(name, "Mine") == 0);
    desk_do("key Up key Up key Left");
    DESK_UNTIL(strcmp(name, "Mine") != 0);
    assert_int_equal(screens->lobby.rules_choice, screens->lobby.rules.count - 1);
    desk_close_game();
}

RUN_TESTS(CASE(by_keyboard), CASE(by_mouse), CASE(by_a_gamepad_that_is_plugged_in_late_and_pulled_out_in_mid_charge),
          CASE(opening_chat_lets_go_of_the_keys_and_fires_nothing), CASE(losing_the_focus_does_too),
          CASE(on_another_keyboard_layout_the_keys_are_in_the_same_places), CASE(pausing_a_local_game_stops_it),
          CASE(a_rebound_key_works_and_is_remembered), CASE(a_colour_and_an_emblem_are_picked_in_the_lobby),
          CASE(from_rules_that_are_not_on_the_list_a_step_back_goes_to_its_last))
