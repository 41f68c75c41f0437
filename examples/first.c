#include <diorama/diorama.h>

static void turn(DioApp *app, DioNode node, float seconds, void *user) {
    (void)user;
    dio_node_rotate(app, node, (DioVec3){0, 1, 0}, 0.2f * seconds);
}

int main(void) {
    DioApp *app = dio_app_create("Island", NULL, NULL);
    if (!app) return 1;
    DioNode island = dio_model_load(app, "art/island.glb", NULL, NULL);
    dio_clip_play(app, island, "Walk", NULL, NULL);
    dio_node_on_update(app, island, turn, NULL, NULL);
    dio_app_run(app);
    dio_app_destroy(app);
}
