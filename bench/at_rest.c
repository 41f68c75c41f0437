// 100,000 nodes of which 100 move, against as many that all do. A frame is a step and all that a
// picture does before culling and drawing.
#include "bench.h"

#include "game/app.h"

#include <diorama/diorama.h>

enum { NODES = 100000, AT_REST_FOR_EACH_MOVER = 1000, ROW = 250 };

typedef enum Kind { PLAIN_NODES, MODELS, SPRITES, SORTED_SPRITES } Kind;

typedef struct Mover {
    DioNode node;
    DioVec3 home;
} Mover;

typedef struct Field {
    DioApp *app;
    Mover *movers;
    int32_t mover_count;
    uint32_t steps;
} Field;

typedef struct Fields {
    Field few, all;
} Fields;

// Rows are 16 apart, and the heights in one fill those 16, so a sorted sprite passes about 16
// others in a step. Neighbours go opposite ways.
static void move(DioApp *app, const DioEvent *event, void *user) {
    (void)event;
    Field *field = user;
    field->steps++;
    for (int32_t i = 0; i < field->mover_count; i++) {
        DioVec3 place = field->movers[i].home;
        place.y += (float)((field->steps + (uint32_t)i) % 2);
        dio_node_set_position(app, field->movers[i].node, place);
    }
}

static bool make_look(DioApp *app, Kind kind, DioAsset *look, DioError *error) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    DioAssets *assets = dio_app_assets(app);
    *look = kind >= SPRITES ? dio_image_create(assets, 1, 1, white, error)
                            : dio_mesh_create_box(assets, (DioVec3){1, 1, 1}, NULL, error);
    if (kind == SORTED_SPRITES) dio_node_set_sort_by_y(app, dio_app_world(app), true);
    return look->id &&
           (kind >= SPRITES ? dio_camera_create_2d : dio_camera_create)(app, NULL, error).id;
}

static DioNode spawn(DioApp *app, Kind kind, DioAsset look, DioError *error) {
    if (kind == PLAIN_NODES) return dio_node_create(app, NULL, error);
    return kind == MODELS ? dio_model_spawn(app, look, NULL, error)
                          : dio_sprite_spawn(app, look, NULL, error);
}

static bool open_field(Run *run, Field *field, const Settings *settings, Kind kind, int32_t stride,
                       DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 64;
    options.threads = settings->threads;
    DioApp *app = field->app = dio_app_create("at rest", &options, error);
    DioAsset look;
    if (!app || !make_look(app, kind, &look, error) ||
        !dio_event_subscribe(app, DIO_EVENT_UPDATE, move, field, NULL, error).id)
        return false;
    field->movers = ARENA_NEW(&run->arena, Mover, (size_t)(run->items / stride + 1));
    if (!field->movers) return error_no_memory(error);
    for (int32_t i = 0; i < run->items; i++) {
        Mover one = {spawn(app, kind, look, error),
                     {(float)(i % ROW) * 16, (float)i * 16 / ROW, 0}};
        if (!one.node.id) return false;
        dio_node_set_position(app, one.node, one.home);
        if (i % stride == 0) field->movers[field->mover_count++] = one;
    }
    return true;
}

static bool set_up(Run *run, const Settings *settings, Kind kind, DioError *error) {
    Fields *fields = run->state;
    run->items = sized(settings, NODES);
    return open_field(run, &fields->few, settings, kind, AT_REST_FOR_EACH_MOVER, error) &&
           open_field(run, &fields->all, settings, kind, 1, error);
}

static bool set_up_nodes(Run *run, const Settings *settings, DioError *error) {
    return set_up(run, settings, PLAIN_NODES, error);
}

static bool set_up_models(Run *run, const Settings *settings, DioError *error) {
    return set_up(run, settings, MODELS, error);
}

static bool set_up_sprites(Run *run, const Settings *settings, DioError *error) {
    return set_up(run, settings, SPRITES, error);
}

static bool set_up_sorted(Run *run, const Settings *settings, DioError *error) {
    return set_up(run, settings, SORTED_SPRITES, error);
}

// Half way through the step, the first mover is half way between its two places.
static bool frame_of(Field *field, DioError *error) {
    DioApp *app = field->app;
    dio_app_step(app, 1.0f / 60);
    if (!app_settle(app, 0.5f)) return error_no_memory(error);
    float y = app->scene.tree.worlds[app_slot(app, field->movers[0].node)].m[1][3];
    return y == 0.5f || error_set(error, DIO_ERROR_INVALID, "a node is drawn at %g", y);
}

static bool few_move(Run *run, DioError *error) {
    return frame_of(&((Fields *)run->state)->few, error);
}

static bool all_move(Run *run, DioError *error) {
    return frame_of(&((Fields *)run->state)->all, error);
}

static void tear_down(Run *run) {
    Fields *fields = run->state;
    dio_app_destroy(fields->few.app);
    dio_app_destroy(fields->all.app);
}

#define AT_REST(case_name, items, set_up_function)                                                 \
    {                                                                                              \
        .name = (case_name), .item = (items), .iterations = 100, .state_size = sizeof(Fields),     \
        .set_up = (set_up_function), .iterate = few_move, .baseline = all_move,                    \
        .tear_down = tear_down                                                                     \
    }

const Case rest_nodes_case = AT_REST("rest-nodes", "nodes", set_up_nodes);
const Case rest_models_case = AT_REST("rest-models", "models", set_up_models);
const Case rest_sprites_case = AT_REST("rest-sprites", "sprites", set_up_sprites);
const Case rest_sorted_case = AT_REST("rest-sorted", "sprites", set_up_sorted);
