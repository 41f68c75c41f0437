#include "game/hints.h"

#include "scene/billboard.h"
#include "scene/effect_quads.h"
#include "scene/upright.h"

#include <diorama/light2d.h>

#define FEW_PIXELS 4.0f

typedef struct Shown {
    const DioApp *app;
    const Scene *scene;
    bool in_2d, in_3d;
} Shown;

static bool world_has_flats(const Order *order) {
    for (uint32_t i = 0; i < order->runs.count; i++) {
        if (order->spaces.items[order->runs.items[i].space].anchor == DIO_ANCHOR_NONE) return true;
    }
    return false;
}

static bool flats_are_unseen(const Shown *shown) {
    return !shown->in_2d && world_has_flats(&shown->scene->order);
}

static bool meshes_are_unseen(const Shown *shown) {
    const Scene *scene = shown->scene;
    for (uint32_t i = 0; i < scene->meshes.count && !shown->in_3d; i++) {
        if (!upright_holds(scene, scene->meshes.items[i].slot)) return true;
    }
    return false;
}

static bool billboards_are_unseen(const Shown *shown) {
    return !shown->in_3d && billboards_are_in_world(shown->scene);
}

static bool effects_are_unseen(const Shown *shown) {
    return !shown->in_3d && effects_are_in_3d(shown->scene);
}

static bool lights_are_unseen(const Shown *shown) {
    return !shown->in_2d && shown->scene->lights_2d.count > 0;
}

static bool darkness_is_unseen(const Shown *shown) {
    return !shown->in_2d && dio_stage_darkness(shown->app).a > 0;
}

// Those that came with a 2D model are not the game's doing, and an empty world may yet be 3D.
static bool lights_3d_are_unseen(const Shown *shown) {
    const Scene *scene = shown->scene;
    for (uint32_t i = 0; i < scene->lights.count && !shown->in_3d; i++) {
        if (!upright_holds(scene, scene->lights.items[i].slot))
            return world_has_flats(&scene->order) && !meshes_are_unseen(shown);
    }
    return false;
}

static bool occluders_stop_nothing(const Shown *shown) {
    const Scene *scene = shown->scene;
    if (scene->occluders.count == 0) return false;
    for (uint32_t i = 0; i < scene->lights_2d.count; i++) {
        if (scene->lights_2d.items[i].options.cast_shadows) return false;
    }
    return scene->lights_2d.count > 0;
}

static bool lights_lack_darkness(const Shown *shown) {
    const Scene *scene = shown->scene;
    return shown->in_2d && scene->lights_2d.count > 0 &&
           !ambient_level(scene, AMBIENT_DARKNESS).is_set &&
           !ambient_level(scene, AMBIENT_BASE).is_set; // then they are there to shade
}

static bool normals_lack_light(const Shown *shown) {
    const Scene *scene = shown->scene;
    DioColor base = ambient_level(scene, AMBIENT_BASE).color;
    return scene->lights_2d.count == 0 && base.r + base.g + base.b == 0 &&
           renderer_drew_normals(shown->app->renderer);
}

static const struct {
    bool (*applies)(const Shown *shown);
    DioLogLevel level;
    const char *text;
} hints[] = {
    {flats_are_unseen, DIO_LOG_WARNING,
     "a 3D camera does not show 2D nodes; make them float with dio_node_set_floating, give "
     "sprites the billboard option, or add a 2D camera"},
    {meshes_are_unseen, DIO_LOG_WARNING,
     "a 2D camera does not show 3D models; spawn them with the space option at 2d, or add a 3D "
     "camera that has an order or an image"},
    {billboards_are_unseen, DIO_LOG_WARNING,
     "a 2D camera does not show billboards; spawn them without that option, or add a 3D camera"},
    {effects_are_unseen, DIO_LOG_WARNING,
     "a 2D camera does not show 3D effects; turn on the effect's is_2d setting, or add a 3D "
     "camera"},
    {lights_are_unseen, DIO_LOG_WARNING,
     "a 3D camera does not show 2D lights; use dio_light_create, or add a 2D camera"},
    {darkness_is_unseen, DIO_LOG_WARNING,
     "a 3D camera does not show the stage's darkness; dim the 3D lights, or add a 2D camera"},
    {lights_3d_are_unseen, DIO_LOG_WARNING,
     "a 2D camera does not show 3D lights; use dio_light_create_2d, or add a 3D camera"},
    {occluders_stop_nothing, DIO_LOG_NOTE,
     "there are occluders, and no 2D light that they stop; turn on a light's cast_shadows option"},
    {lights_lack_darkness, DIO_LOG_NOTE,
     "there are 2D lights and no darkness for them to cut; call dio_stage_set_darkness, or give "
     "the map an ambientLight property"},
    {normals_lack_light, DIO_LOG_NOTE,
     "what has a normal map is black, since there is no 2D light and the base light is black; add "
     "a light, call dio_stage_set_base_light, or give the map an ambientLightingColor property"},
};

// Only one that has not been scaled: a game that has, has seen it.
static const Flat *tiny_model(const Scene *scene) {
    const Order *order = &scene->order;
    for (uint32_t i = 0; i < order->runs.count && scene->upright_count > 0; i++) {
        const Flat *flat = order->flats.items[order->runs.items[i].first];
        if (flat->form != FORM_MODEL) continue;
        DioRect rect = affine_rect(&scene->tree.worlds[flat->slot], flat->rect);
        float size = float_max(rect.width, rect.height);
        if (size > 0 && size < FEW_PIXELS && scene->tree.locals[flat->slot].scale.x == 1)
            return flat;
    }
    return NULL;
}

static void tell_of_tiny_model(DioApp *app) {
    const Flat *tiny = tiny_model(&app->scene);
    if (!tiny) return;
    app->hints_given |= 1U << COUNT_OF(hints);
    float size = float_max(tiny->rect.width, tiny->rect.height);
    log_write(&app->assets->log, DIO_LOG_NOTE,
              "in 2D a model's unit is a pixel, so \"%s\" is %.2g pixels across; a scale of %.3g "
              "would make it 64",
              app->scene.details.items[tiny->slot].name, size, 64 / size);
}

static bool is_new(DioApp *app, size_t hint) { return !(app->hints_given >> hint & 1); }

void hints_give(DioApp *app) {
    Shown shown = {app, &app->scene, false, false};
    for (uint32_t i = 0; i < app->shots.list.count; i++) {
        *(shot_is_2d(&app->shots.list.items[i]) ? &shown.in_2d : &shown.in_3d) = true;
    }
    uint32_t due = 0;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (is_new(app, i) && hints[i].applies(&shown)) due |= 1U << i;
    }
    app->hints_given |= due;
    // Only now, and the next first, since the log's callback may change the scene.
    if (is_new(app, COUNT_OF(hints)) && shown.in_2d) tell_of_tiny_model(app);
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (due >> i & 1) log_write(&app->assets->log, hints[i].level, "%s", hints[i].text);
    }
}
