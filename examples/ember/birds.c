#include "birds.h"

enum { MOST_AT_ONCE = 16 };

Birds birds_create(DioApp *app, DioNode level, DioNode hero, DioNode lantern) {
    Birds birds = {dio_node_find(app, level, "Flocks"), lantern};
    DioEffectOptions options = dio_effect_options();
    options.seed = 0; // the same flocks in every game, however the dungeon went
    DioNode place = dio_node_first_child(app, birds.flocks);
    for (; place.id; place = dio_node_next_sibling(app, place)) {
        DioNode flock = dio_effect_load(app, "island/flock.diofx", &options, NULL);
        dio_node_set_parent(app, flock, place, NULL);
        dio_effect_set_target(app, flock, hero);
        options.seed++;
    }
    return birds;
}

// Its sparks burst out, and are then drawn into the lantern.
static void show_catch(DioApp *app, const Birds *birds, DioVec3 place) {
    DioEffectOptions once = dio_effect_options();
    once.destroy_when_done = true;
    DioNode sparks = dio_effect_load(app, "island/catch.diofx", &once, NULL);
    dio_node_set_position(app, sparks, place);
    dio_effect_set_target(app, sparks, birds->lantern);
}

static void swell(DioApp *app, DioNode lantern) {
    DioTweenOptions settle = dio_tween_options();
    settle.easing = DIO_EASE_BACK_OUT;
    dio_node_set_scale(app, lantern, (DioVec3){3, 3, 3});
    dio_tween_scale(app, lantern, (DioVec3){1, 1, 1}, 0.7f, &settle, NULL);
}

int32_t birds_catch(DioApp *app, const Birds *birds, DioVec3 center, float reach) {
    DioParticle caught[MOST_AT_ONCE];
    int32_t count =
        dio_effect_query_sphere(app, birds->flocks, center, reach, caught, MOST_AT_ONCE);
    for (int32_t i = 0; i < count; i++) show_catch(app, birds, caught[i].position);
    if (count > 0) swell(app, birds->lantern);
    return dio_effect_kill_sphere(app, birds->flocks, center, reach);
}
