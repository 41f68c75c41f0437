#include "hero.h"

#include "island.h"
#include "sounds.h"

#include <math.h>

#define RUN_SPEED 7.0f
#define WADE_SPEED 2.5f
#define LUNGE_SPEED 11.0f
#define JUMP_SPEED 9.5f
#define GRAVITY 24.0f
#define LATE_JUMP 0.12f // seconds past an edge in which a jump still works
#define SWING_SECONDS 0.43f
#define TOO_DEEP (-0.8f)

static void show_clip(DioApp *app, Hero *hero, const char *clip, float fade) {
    DioClipOptions options = dio_clip_options();
    options.fade = fade;
    dio_clip_switch(app, hero->node, clip, &options, NULL);
}

static void burst(DioApp *app, Hero *hero, const char *emitter, int32_t count) {
    dio_effect_burst(app, dio_node_find(app, hero->node, "Puffs"), emitter, count, NULL);
}

static bool takes_input(const Hero *hero) { return !hero->is_finished && hero->dazed_left <= 0; }

// A swing is a lunge and then a stumble, so it pays to time it.
static float top_speed(const DioApp *app, const Hero *hero) {
    if (dio_node_position(app, hero->node).y < -0.1f) return WADE_SPEED;
    if (hero->swing_left > 0) return LUNGE_SPEED * hero->swing_left / SWING_SECONDS;
    return RUN_SPEED;
}

static void move(DioApp *app, Hero *hero, float seconds) {
    DioVec2 stick = takes_input(hero) ? dio_action_vector(app, "move") : (DioVec2){0, 0};
    DioVec3 way = dio_camera_steer(app, dio_app_camera(app), stick);
    dio_node_turn_towards(app, hero->node, way, 14, seconds);

    DioVec3 wish = dio_vec3_scale(way, top_speed(app, hero));
    DioVec3 velocity = dio_vec3_damp(hero->move.velocity, wish, 10, seconds);
    velocity.y = hero->move.velocity.y - GRAVITY * seconds;
    if (takes_input(hero) && hero->in_the_air < LATE_JUMP && dio_action_is_pressed(app, "jump")) {
        velocity.y = JUMP_SPEED;
        hero->in_the_air = LATE_JUMP;
        play_sound(app, "jump", 1);
    }
    dio_body_move_3d(app, hero->node, velocity, seconds, NULL, &hero->move, NULL);

    if (hero->move.on_floor && hero->in_the_air > 0.3f) {
        play_sound(app, "land", 1);
        burst(app, hero, "dust", 8);
    }
    hero->in_the_air = hero->move.on_floor ? 0 : hero->in_the_air + seconds;
}

static void keep_out_of_the_sea(DioApp *app, Hero *hero) {
    DioVec3 feet = dio_node_position(app, hero->node);
    if (hero->move.on_floor && feet.y > 0.4f) hero->dry_land = feet;
    if (feet.y > TOO_DEEP) return;
    play_sound(app, "splash", 1);
    burst(app, hero, "splash", 40);
    dio_node_set_position(app, hero->node, hero->dry_land);
    dio_node_snap(app, hero->node);
    hero->move = (DioMove3d){0};
    hero->dazed_left = 0.6f; // or a key that is still held would lead straight back in
}

static void swing(DioApp *app, Hero *hero) {
    if (hero->swing_left > 0 || !takes_input(hero) || !dio_action_is_pressed(app, "swing")) return;
    hero->swing_left = SWING_SECONDS;
    hero->caught_in_swing = 0;
    play_sound(app, "swing", 1);
    burst(app, hero, "swing", 48);
}

static void animate(DioApp *app, Hero *hero) {
    float speed = hypotf(hero->move.velocity.x, hero->move.velocity.z);
    if (hero->dazed_left > 0) {
        show_clip(app, hero, "Droop", 0.05f);
    } else if (hero->swing_left > 0) {
        show_clip(app, hero, "Swing", 0.05f);
    } else if (hero->in_the_air >= LATE_JUMP) {
        show_clip(app, hero, hero->move.velocity.y > 0 ? "Jump" : "Fall", 0.15f);
    } else {
        show_clip(app, hero, speed > 4 ? "Run" : speed > 0.4f ? "Walk" : "Idle", 0.18f);
    }
}

static void update(DioApp *app, DioNode node, float seconds, void *user) {
    (void)node;
    Hero *hero = user;
    hero->swing_left -= seconds;
    hero->dazed_left -= seconds;
    move(app, hero, seconds);
    keep_out_of_the_sea(app, hero);
    swing(app, hero);
    if (!hero->is_finished) animate(app, hero);
}

static void step(DioApp *app, DioNode node, void *hero) {
    (void)node;
    play_sound(app, "step", 1);
    burst(app, hero, "dust", 2);
}

void hero_create(DioApp *app, Hero *hero, DioNode level, DioNode start) {
    DioNode node = dio_node_find(app, level, "Hero");
    *hero = (Hero){.node = node,
                   .lantern = dio_node_find(app, node, "Glow"),
                   .dry_land = dio_node_world_position(app, start)};
    dio_node_set_position(app, node, hero->dry_land);
    dio_node_set_rotation(app, node, dio_node_rotation(app, start));
    dio_model_attach(app, node, "Lantern", hero->lantern, NULL);
    DioBodyOptions body = dio_body_options();
    body.mask = ISLAND_GROUND | ISLAND_PROPS;
    dio_body_attach_capsule_3d(app, node, (DioVec3){0, 0.7f, 0}, 0.35f, 1.4f, &body, NULL);
    dio_clip_add_event(app, node, "Run", 0.12f, step, hero, NULL);
    dio_clip_add_event(app, node, "Run", 0.35f, step, hero, NULL);
    dio_node_on_update(app, node, update, hero, NULL);
}

DioVec3 hero_middle(const DioApp *app, const Hero *hero) {
    return dio_vec3_add(dio_node_position(app, hero->node), (DioVec3){0, 1.1f, 0});
}

// The end of a swing only brings the lantern back.
bool hero_is_swinging(const Hero *hero) { return hero->swing_left > 0.15f; }

void hero_finish(DioApp *app, Hero *hero, const char *clip) {
    hero->is_finished = true;
    hero->move = (DioMove3d){0};
    show_clip(app, hero, clip, 0.3f);
}
