#include "toy.h"

#include <string.h>

static void mix(Toy *toy, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    toy->hash = ((toy->hash ^ bits) * 1099511628211u) ^ (toy->hash >> 29);
}

static void on_input(DioApp *app, const DioInputEvent *event, void *user) {
    Toy *toy = user;
    diary_add(&toy->diary, "%d:event%d,%d,%g,%s,%s ", toy->steps, event->type, event->key, event->x,
              event->text ? event->text : "", event->path ? event->path : "");
    if (event->type == DIO_INPUT_KEY_DOWN && event->key == DIO_KEY_V) {
        diary_add(&toy->diary, "paste,%s ", dio_clipboard_text(app));
    }
}

// An on-screen button, whose taps a replay must not double.
static void on_region(DioApp *app, const DioRegionEvent *event, void *user) {
    Toy *toy = user;
    diary_add(&toy->diary, "%d:", toy->steps);
    write_region_event(app, event, &toy->diary);
    mix(toy, event->point.x);
    if (event->type == DIO_REGION_CLICK) tap(app, DIO_KEY_SPACE);
}

static void on_update(DioApp *app, const DioEvent *event, void *user) {
    Toy *toy = user;
    DioVec3 place = dio_node_position(app, toy->square);
    place.x += dio_action_vector(app, "move").x * event->seconds * 1e-3f;
    dio_node_set_position(app, toy->square, place);
    int32_t width = 0, height = 0;
    dio_app_size(app, &width, &height);
    const double seen[] = {place.x,
                           width,
                           height,
                           dio_app_time(app),
                           dio_app_is_paused(app),
                           dio_pointer_position(app).x,
                           dio_pointer_motion(app).y,
                           dio_pad_name(app, 1) != NULL};
    for (size_t i = 0; i < sizeof seen / sizeof *seen; i++) mix(toy, seen[i]);
    if (dio_action_is_pressed(app, "jump")) {
        toy->jumps++;
        diary_add(&toy->diary, "%d:jump ", toy->steps);
    }
    toy->steps++;
    if (toy->quits_with_replay && !dio_replay_is_playing(app)) dio_app_quit(app);
}

void toy_start(Toy *toy, World *world) {
    DioApp *app = world->app;
    *toy = (Toy){.square = world_spawn(world, square_file(1, UNLIT))};
    dio_node_set_name(app, toy->square, "S", NULL);
    must_bind(app, "jump", "Space, Enter, Tab, Pad A");
    must_bind(app, "move", "WASD, Pad Left Stick");
    dio_app_on_input(app, on_input, toy);
    dio_region_create(app, toy->square, on_region, toy, NULL, NULL);
    DioSubscriptionOptions always = dio_subscription_options();
    always.runs_when_paused = true;
    dio_event_subscribe(app, DIO_EVENT_UPDATE, on_update, toy, &always, NULL);
}

void assert_same_run(const Toy *toy, const Toy *other) {
    assert_string_equal(toy->diary.text, other->diary.text);
    assert_int_equal(toy->steps, other->steps);
    assert_int_equal(toy->hash, other->hash);
}
