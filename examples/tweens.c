// The island pops up; then its fox trots round a spline for ever, and a tree blinks.
#include <diorama/diorama.h>

static void start_walking(DioApp *app, DioTween tween, void *island) {
    (void)tween;
    dio_clip_play(app, *(DioNode *)island, "Walk", NULL, NULL);
}

int main(void) {
    DioApp *app = dio_app_create("Tweens", NULL, NULL);
    if (!app) return 1;
    DioNode island = dio_model_load(app, "art/island.glb", NULL, NULL);
    dio_app_camera(app); // frames the island while it is still full size

    dio_node_set_scale(app, island, (DioVec3){0.2f, 0.2f, 0.2f});
    DioTweenOptions pop = dio_tween_options();
    pop.easing = DIO_EASE_BACK_OUT;
    DioTween popping = dio_tween_scale(app, island, (DioVec3){1, 1, 1}, 1, &pop, NULL);

    DioNode fox = dio_node_find(app, island, "Critter");
    DioVec3 home = dio_node_position(app, fox);
    DioVec3 route[] = {
        {home.x, home.y, home.z + 1.2f}, {home.x - 1.2f, home.y, home.z + 0.8f}, home};
    DioTweenOptions trot = dio_tween_options();
    trot.after = popping;
    trot.interpolation = DIO_INTERPOLATE_CATMULL_ROM;
    trot.repeat = DIO_REPEAT_FOREVER;
    trot.on_start = start_walking;
    trot.user = &island;
    dio_tween_position_through(app, fox, route, 3, 5, &trot, NULL);

    DioTweenOptions blink = dio_tween_options();
    blink.easing = DIO_EASE_SINUSOIDAL_IN_OUT;
    blink.repeat = DIO_REPEAT_FOREVER;
    blink.yoyo = true;
    dio_tween_opacity(app, dio_node_find(app, island, "Cherry1"), 0.1f, 1, &blink, NULL);

    dio_app_run(app);
    dio_app_destroy(app);
}
