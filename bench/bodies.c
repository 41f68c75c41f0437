// A step of 10,000 bodies that all move and all listen for contacts, without drawing.
#include "bench.h"

#include <diorama/diorama.h>

#include <math.h>

// The field grows with the count, so the density stays.
enum { BODIES = 10000, HUGE_COUNT = 4, PIXELS_EACH = 48 };

typedef struct Drifter {
    DioNode node;
    DioVec2 place, velocity;
} Drifter;

typedef struct Field {
    DioApp *app;
    float side;
    int64_t contacts;
    Drifter *drifters;
    int32_t count;
} Field;

static void drift_along(float *place, float *velocity, float side, float seconds) {
    *place += *velocity * seconds;
    if (*place < 0) *velocity = fabsf(*velocity);
    if (*place > side) *velocity = -fabsf(*velocity);
}

static void drift(DioApp *app, float seconds, void *user) {
    Field *field = user;
    for (Drifter *one = field->drifters; one < field->drifters + field->count; one++) {
        drift_along(&one->place.x, &one->velocity.x, field->side, seconds);
        drift_along(&one->place.y, &one->velocity.y, field->side, seconds);
        dio_node_set_position_2d(app, one->node, one->place);
    }
}

static void count_contact(DioApp *app, const DioContact2d *contact, void *user) {
    (void)app;
    ((Field *)user)->contacts += contact->began;
}

static DioVec2 random_pair(DioRandom *random, float low, float high) {
    float x = dio_random_float(random, low, high);
    return (DioVec2){x, dio_random_float(random, low, high)};
}

// Boxes and circles of 4 to 20 pixels; one in ten is up to 64, and a few are an eighth of the
// field.
static bool add_drifter(Field *field, int index, DioRandom *random, DioError *error) {
    DioApp *app = field->app;
    Drifter *one = &field->drifters[index];
    one->node = dio_node_create(app, NULL, error);
    one->place = random_pair(random, 0, field->side);
    dio_node_set_position_2d(app, one->node, one->place);
    one->velocity = random_pair(random, -120, 120);
    DioVec2 size = random_pair(random, 4, index % 10 ? 20 : 64);
    if (index < HUGE_COUNT) size = (DioVec2){field->side / 8, field->side / 8};
    DioRect box = {-size.x / 2, -size.y / 2, size.x, index % 3 ? size.y : size.x};
    return one->node.id &&
           (index % 3 ? dio_body_attach_box_2d : dio_body_attach_ellipse_2d)(app, one->node, box,
                                                                             NULL, error) &&
           dio_body_on_contact_2d(app, one->node, count_contact, field, error);
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Field *field = run->state;
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 64;
    options.threads = settings->threads;
    field->app = dio_app_create("bodies", &options, error);
    run->items = field->count = sized(settings, BODIES);
    field->side = PIXELS_EACH * sqrtf((float)field->count);
    field->drifters = ARENA_NEW(&run->arena, Drifter, (size_t)field->count);
    if (!field->drifters) return error_no_memory(error);
    DioRandom random = dio_random_seed(1, 0);
    bool ready = field->app != NULL;
    for (int i = 0; ready && i < field->count; i++) ready = add_drifter(field, i, &random, error);
    return ready &&
           dio_stage_set(field->app, DIO_STAGE_PLAY, &(DioStage){.update = drift, .user = field},
                         error) &&
           dio_stage_change(field->app, DIO_STAGE_PLAY, NULL, NULL, error) &&
           dio_app_step(field->app, 1.0f / 60) && dio_app_step(field->app, 1.0f / 60);
}

static bool step(Run *run, DioError *error) {
    Field *field = run->state;
    field->contacts = 0;
    dio_app_step(field->app, 1.0f / 60);
    // Among a few bodies, a step may have none.
    return field->contacts > 0 || field->count < BODIES / 10 ||
           error_set(error, DIO_ERROR_INVALID, "%s", "no contact began");
}

static void tear_down(Run *run) { dio_app_destroy(((Field *)run->state)->app); }

const Case bodies_case = {.name = "bodies",
                          .item = "bodies",
                          .iterations = 100,
                          .state_size = sizeof(Field),
                          .set_up = set_up,
                          .iterate = step,
                          .tear_down = tear_down};
