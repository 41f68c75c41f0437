// A title, a level and a pause menu. Enter starts, P pauses, and Escape goes back to the title.
#include <diorama/diorama.h>

static void enter_title(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    dio_app_set_title(app, "Press Enter");
    dio_node_set_tint(app, dio_level_load(app, "art/island.glb", NULL, NULL),
                      dio_color_from_hex(0x6070A0));
}

static void update_title(DioApp *app, float seconds, void *user) {
    (void)seconds, (void)user;
    DioTransitionOptions iris = dio_transition_options();
    iris.type = DIO_TRANSITION_MASK;
    iris.duration = 0.6f;
    iris.radius_x = iris.radius_y = 1;
    DioStageChangeOptions change = dio_stage_change_options();
    change.transition = &iris;
    if (dio_action_is_pressed(app, "start"))
        dio_stage_change(app, DIO_STAGE_PLAY, "Run", &change, NULL);
}

static void enter_play(DioApp *app, void *clip, void *user) {
    (void)user;
    dio_app_set_title(app, "P pauses, and Escape leaves");
    DioNode island = dio_level_load(app, "art/island.glb", NULL, NULL);
    dio_clip_play(app, island, clip, NULL, NULL);
    dio_camera_use(app, dio_node_find(app, island, "Postcard"), NULL);
}

static void update_play(DioApp *app, float seconds, void *user) {
    (void)seconds, (void)user;
    if (dio_action_is_pressed(app, "pause")) dio_stage_push(app, DIO_STAGE_SETTINGS, NULL, NULL);
    if (dio_action_is_pressed(app, "leave"))
        dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
}

static void update_pause(DioApp *app, float seconds, void *user) {
    (void)seconds, (void)user;
    if (dio_action_is_pressed(app, "pause")) dio_stage_pop(app, NULL);
}

static void dim_while_paused(DioApp *app, const DioEvent *event, void *user) {
    (void)user;
    dio_app_set_background(
        app, dio_color_from_hex(event->stage == DIO_STAGE_PLAY ? 0x87BFE8 : 0x141A33));
}

int main(void) {
    DioApp *app = dio_app_create("Stages", NULL, NULL);
    if (!app) return 1;
    dio_action_bind(app, "start", "Enter, Pad A", NULL);
    dio_action_bind(app, "pause", "P, Pad Start", NULL);
    dio_action_bind(app, "leave", "Escape", NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &(DioStage){.enter = enter_title, .update = update_title},
                  NULL);
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = enter_play, .update = update_play},
                  NULL);
    dio_stage_set(app, DIO_STAGE_SETTINGS, &(DioStage){.update = update_pause}, NULL);
    dio_event_subscribe(app, DIO_EVENT_STAGE_CHANGED, dim_while_paused, NULL, NULL, NULL);

    DioTransitionOptions fade = dio_transition_options();
    dio_stage_set_transition(app, &fade, NULL);
    dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
    dio_app_run(app);
    dio_app_destroy(app);
}
