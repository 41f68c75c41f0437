// Moves the island with the keys or a gamepad, spins it when it is clicked, and brings it to the
// pointer with the right button.
//
//     input record FILE    also records the run
//     input replay FILE    plays that again with no window, and prints the same result
#include <diorama/diorama.h>

#include <stdio.h>
#include <string.h>

static void drive(DioApp *app, DioNode island, float seconds, void *user) {
    (void)user;
    DioVec3 place = dio_node_position(app, island);
    DioVec2 move = dio_action_vector(app, "move");
    place.x += 4 * move.x * seconds;
    place.z -= 4 * move.y * seconds;
    if (dio_action_is_pressed(app, "fetch")) {
        dio_screen_to_plane(app, dio_pointer_position(app), place, (DioVec3){0, 1, 0}, &place);
    }
    dio_node_set_position(app, island, place);
    if (dio_action_is_pressed(app, "quit")) dio_app_quit(app);
}

static void point_at(DioApp *app, const DioRegionEvent *event, void *clicks) {
    if (event->type == DIO_REGION_ENTER) dio_cursor_set(app, DIO_CURSOR_HAND, NULL);
    if (event->type == DIO_REGION_LEAVE) dio_cursor_set(app, DIO_CURSOR_ARROW, NULL);
    if (event->type != DIO_REGION_CLICK || event->button != DIO_BUTTON_LEFT) return;
    float angle = 0.5f * (float)++*(int *)clicks;
    dio_node_set_rotation(app, event->node, dio_quat_from_axis_angle((DioVec3){0, 1, 0}, angle));
}

int main(int argc, char **argv) {
    bool records = argc == 3 && strcmp(argv[1], "record") == 0;
    bool replays = argc == 3 && strcmp(argv[1], "replay") == 0;
    DioAppOptions options = dio_app_options();
    options.headless = replays;
    DioApp *app = dio_app_create("Input", &options, NULL);
    if (!app) return 1;

    dio_action_bind(app, "move", "WASD, Arrows, Pad Left Stick", NULL);
    dio_action_bind(app, "fetch", "Mouse Right", NULL);
    dio_action_bind(app, "quit", "Escape, Pad Back", NULL);
    printf("Move with %s\n", dio_action_controls(app, "move"));

    int clicks = 0;
    DioNode island = dio_model_load(app, "art/island.glb", NULL, NULL);
    dio_node_on_update(app, island, drive, NULL, NULL);
    dio_region_create(app, island, point_at, &clicks, NULL, NULL);

    bool ready = replays ? dio_replay_play(app, argv[2], NULL)
                         : !records || dio_replay_record(app, argv[2], NULL);
    while (dio_replay_is_playing(app)) dio_app_step(app, 0);
    if (ready && !replays) dio_app_run(app);

    DioVec3 place = dio_node_position(app, island);
    if (ready) printf("%d clicks; the island is at %.9g, %.9g\n", clicks, place.x, place.z);
    dio_app_destroy(app);
    return ready ? 0 : 1;
}
