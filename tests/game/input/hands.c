#include "hands.h"

#include "game/app.h"
#include "platform/clock.h"

#include <string.h>

void send_event(DioApp *app, DioInputEvent event) {
    DioError error;
    if (!dio_input_send(app, &event, &error)) fail_msg("%s", error.message);
}

void tap(DioApp *app, DioKey key) {
    SEND(app, KEY_DOWN, .key = key);
    SEND(app, KEY_UP, .key = key);
}

void click(DioApp *app, float x, float y) {
    SEND(app, POINTER_DOWN, .button = DIO_BUTTON_LEFT, .x = x, .y = y);
    SEND(app, POINTER_UP, .button = DIO_BUTTON_LEFT, .x = x, .y = y);
}

void move_pad(DioApp *app, int32_t player, DioPadControl control, float value) {
    SEND(app, PAD_CHANGE, .player = player, .control = control, .value = value);
}

void run_steps(DioApp *app, int count) {
    for (int i = 0; i < count; i++) dio_app_step(app, STEP);
}

void must_bind(DioApp *app, const char *action, const char *controls) {
    DioError error;
    if (!dio_action_bind(app, action, controls, &error)) fail_msg("%s", error.message);
}

void run_frame(DioApp *app, int steps) {
    app->options.step = 1000;
    app->loop.pacer = (Pacer){true, clock_seconds(), 1000.0 * steps + 1};
    assert_true(dio_app_frame(app));
}

void diary_add(Diary *diary, const char *format, ...) {
    size_t length = strlen(diary->text);
    va_list arguments;
    va_start(arguments, format);
    length +=
        text_format_list(diary->text + length, sizeof diary->text - length, format, arguments);
    va_end(arguments);
    assert_true(length < sizeof diary->text);
}

void write_jump(DioApp *app, float seconds, void *diary) {
    (void)seconds;
    diary_add(diary, "%c",
              dio_action_is_pressed(app, "jump")    ? 'P'
              : dio_action_is_released(app, "jump") ? 'R'
              : dio_action_is_down(app, "jump")     ? 'd'
                                                    : '.');
}

static void on_update(DioApp *app, const DioEvent *event, void *diary) {
    write_jump(app, event->seconds, diary);
}

void watch_jump(DioApp *app, Diary *diary, bool runs_when_paused) {
    DioSubscriptionOptions options = dio_subscription_options();
    options.runs_when_paused = runs_when_paused;
    assert_true(dio_event_subscribe(app, DIO_EVENT_UPDATE, on_update, diary, &options, NULL).id);
}

void write_region_event(DioApp *app, const DioRegionEvent *event, void *diary) {
    static const char *const names[] = {"enter", "leave", "down", "up", "click"};
    diary_add(diary, "%s:%s", dio_node_name(app, event->node), names[event->type]);
    if (event->finger != 0) diary_add(diary, "%d", event->finger);
    diary_add(diary, " ");
}
