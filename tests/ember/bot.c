// The bot's hands.
#include "bot.h"

#include "game.h"

#include <math.h>
#include <stdlib.h>

Bot bot_start(Ember *game, Device device, int32_t width, const char *save_folder) {
    DioAppOptions options = game_options();
    options.headless = true;
    options.width = width;
    options.height = width * SCREEN_HEIGHT / SCREEN_WIDTH;
    options.save_folder = save_folder;
    DioApp *app = dio_app_create("Ember", &options, NULL);
    *game = (Ember){0};
    if (!app || !dio_pack_mount(dio_app_assets(app), EMBER_PACK, NULL, NULL) ||
        !game_start(app, game)) {
        exit(1);
    }
    DioInputEvent plug = {.type = DIO_INPUT_PAD_CONNECT, .player = 1, .text = "Bot"};
    if (device == GAMEPAD) dio_input_send(app, &plug, NULL);
    return (Bot){.app = app, .game = game, .device = device};
}

void bot_wait(Bot *bot, int32_t steps) {
    for (int32_t i = 0; i < steps; i++) dio_app_step(bot->app, 1 / 60.0f);
    bot->steps += steps;
}

static void set_key(Bot *bot, DioKey key, bool is_down) {
    if (bot->keys[key] == is_down) return;
    bot->keys[key] = is_down;
    DioInputEvent event = {.type = is_down ? DIO_INPUT_KEY_DOWN : DIO_INPUT_KEY_UP, .key = key};
    dio_input_send(bot->app, &event, NULL);
}

static void set_pad(Bot *bot, DioPadControl control, float value) {
    DioInputEvent event = {
        .type = DIO_INPUT_PAD_CHANGE, .player = 1, .control = control, .value = value};
    dio_input_send(bot->app, &event, NULL);
}

void bot_tap(Bot *bot, Button button) {
    static const struct {
        DioKey key;
        DioPadControl control;
    } controls[BUTTON_COUNT] = {
        [SWING] = {DIO_KEY_X, DIO_PAD_X},      [JUMP] = {DIO_KEY_Z, DIO_PAD_A},
        [CHOOSE] = {DIO_KEY_ENTER, DIO_PAD_A}, [PAUSE] = {DIO_KEY_ESCAPE, DIO_PAD_START},
        [UP] = {DIO_KEY_UP, DIO_PAD_UP},       [DOWN] = {DIO_KEY_DOWN, DIO_PAD_DOWN}};
    for (int is_down = 1; is_down >= 0; is_down--) {
        if (bot->device == KEYBOARD) {
            set_key(bot, controls[button].key, is_down);
        } else {
            set_pad(bot, controls[button].control, (float)is_down);
        }
        bot_wait(bot, 1);
    }
}

void bot_steer(Bot *bot, DioVec2 way) {
    way = dio_vec2_normalize(way);
    if (bot->device == GAMEPAD) {
        set_pad(bot, DIO_PAD_LEFT_STICK_X, dio_clamp(way.x, -1, 1));
        set_pad(bot, DIO_PAD_LEFT_STICK_Y, dio_clamp(-way.y, -1, 1));
        return;
    }
    float least = sinf(DIO_PI / 8);
    set_key(bot, DIO_KEY_A, way.x < -least);
    set_key(bot, DIO_KEY_D, way.x > least);
    set_key(bot, DIO_KEY_W, way.y < -least);
    set_key(bot, DIO_KEY_S, way.y > least);
}
