// The island's fox, in a party hat, goes from idling to walking to running and back, with
// cross-fades. Its steps raise dust, it turns its head to the camera, and its tail always wags as
// in its run.
//
//     models FILE    saves a picture of it with no window
#include <diorama/diorama.h>

#include <math.h>

static const struct {
    const char *clip;
    float turn; // radians a second, round its circle
} gaits[] = {{"Idle", 0}, {"Walk", 0.9f}, {"Run", 2.2f}, {"Walk", 0.9f}};

// The head's joint leans forwards, so up is not its own Y.
static const DioVec3 up = {0, 1, 0}, heads_up = {0, 0.74f, -0.67f};

typedef struct Fox {
    DioNode node, head, pivot;
    int gait;
    float turn;
} Fox;

static void change_gait(DioApp *app, DioTimer timer, void *user) {
    (void)timer;
    Fox *fox = user;
    fox->gait = (fox->gait + 1) % 4;
    DioClipOptions smoothly = dio_clip_options();
    smoothly.fade = 0.4f;
    dio_clip_play(app, fox->node, gaits[fox->gait].clip, &smoothly, NULL);
}

static void shrink(DioApp *app, DioNode dust, float seconds, void *user) {
    (void)user;
    float size = dio_node_scale(app, dust).x - seconds;
    dio_node_set_scale(app, dust, (DioVec3){size, size, size});
    if (size <= 0) dio_node_destroy(app, dust);
}

static void raise_dust(DioApp *app, DioNode fox, void *paw) {
    DioVec3 place = dio_node_world_position(app, dio_node_find(app, fox, paw));
    DioNode dust = dio_mesh_spawn_sphere(app, place, 0.12f, dio_color_from_hex(0xF2E8D0), NULL);
    dio_node_on_update(app, dust, shrink, NULL, NULL);
}

// A stage's update comes after the clips, so what it does to a joint adds to what they did.
static void update(DioApp *app, float seconds, void *user) {
    Fox *fox = user;
    fox->turn = dio_damp(fox->turn, gaits[fox->gait].turn, 6, seconds);
    dio_node_rotate(app, fox->pivot, up, fox->turn * seconds);

    DioMat4 body = dio_node_world_matrix(app, fox->node);
    DioVec3 eye = dio_node_world_position(app, dio_app_camera(app));
    float bearing = atan2f(eye.x - body.m[12], eye.z - body.m[14]) - atan2f(body.m[8], body.m[10]);
    dio_node_rotate(app, fox->head, heads_up, 0.6f * sinf(bearing));
}

static void add_fox(DioApp *app, DioNode island, Fox *fox) {
    fox->node = dio_node_find(app, island, "Critter");
    fox->head = dio_node_find(app, fox->node, "Head");
    fox->pivot = dio_node_create(app, "Circle", NULL);
    dio_node_set_position(app, fox->pivot, dio_node_position(app, fox->node));
    dio_node_set_parent(app, fox->node, fox->pivot, NULL);
    dio_node_set_position(app, fox->node, (DioVec3){-0.6f, 0, 0});
    dio_node_set_rotation(app, fox->node, (DioQuat){0, 0, 0, 1});

    DioNode hat =
        dio_mesh_spawn_cone(app, (DioVec3){0}, 0.18f, 0.5f, dio_color_from_hex(0x3D7BFF), NULL);
    dio_model_attach(app, fox->node, "Head", hat, NULL);
    dio_node_set_position(app, hat, (DioVec3){0, 0.72f, -0.3f});
    dio_node_rotate(app, hat, (DioVec3){1, 0, 0}, -0.65f);

    dio_clip_play(app, fox->node, "Idle", NULL, NULL);
    dio_clip_play(app, dio_node_find(app, fox->node, "Tail1"), "Run", NULL, NULL);
    dio_clip_add_event(app, fox->node, "Run", 0.08f, raise_dust, "HindPaw.L", NULL);
    dio_clip_add_event(app, fox->node, "Run", 0.37f, raise_dust, "FrontPaw.R", NULL);
    dio_timer_every(app, 3, change_gait, fox, NULL, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    DioApp *app = dio_app_create("Models", &options, NULL);
    if (!app) return 1;
    Fox fox = {0};
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.update = update, .user = &fox}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    add_fox(app, dio_level_load(app, "art/island.glb", NULL, NULL), &fox);

    DioVec3 centre = dio_node_position(app, fox.pivot);
    DioNode camera = dio_camera_create(app, NULL, NULL);
    dio_node_set_position(app, camera,
                          (DioVec3){centre.x + 1.5f, centre.y + 2.6f, centre.z + 4.5f});
    dio_node_look_at(app, camera, (DioVec3){centre.x, centre.y + 0.7f, centre.z});
    dio_camera_use(app, camera, NULL);

    for (int step = 0; argc > 1 && step < 465; step++) dio_app_step(app, 1 / 60.0f);
    bool succeeded = argc == 1 || dio_app_screenshot(app, argv[1], NULL);
    if (argc == 1) dio_app_run(app);
    dio_app_destroy(app);
    return succeeded ? 0 : 1;
}
