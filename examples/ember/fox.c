// The hero in 2D, who walks, dashes through danger, and whirls a lantern.
#include "dungeon.h"

#include "figure.h"
#include "minimap.h"
#include "sounds.h"

#include <math.h>

#define WALK_SPEED 86.0f
#define DASH_SPEED 290.0f
#define REACH 25.0f

// In seconds.
#define DASH_TIME 0.24f
#define DASH_REST 0.56f
#define SWING_TIME 0.26f
#define SWING_REST 0.36f
#define STUN_TIME 0.14f
#define SAFE_TIME 1.21f

typedef struct Fox {
    Ember *game;
    DioNode figure, lantern;
    DioVec2 velocity, facing;
    float since_dash, since_swing, since_hurt;
} Fox;

static void dash(DioApp *app, DioNode node, Fox *fox) {
    fox->since_dash = 0;
    fox->velocity = dio_vec2_scale(fox->facing, DASH_SPEED);
    play_sound(app, "dash", 1);
    burst_at(app, "effects/dust.diofx", node);
}

// A ring of flame, which is a sensor for as long as it shows.
static void swing(DioApp *app, DioNode node, Fox *fox) {
    fox->since_swing = 0;
    play_sound(app, "swing", 1);
    DioSpriteOptions fiery = dio_sprite_options();
    fiery.self_lit = true;
    DioNode flame =
        dio_node_place_2d(app, dio_node_create(app, "Flame", NULL), node, (DioVec2){0}, NULL);
    DioNode ring = dio_sprite_load(app, "whirl.png", &fiery, NULL);
    dio_node_place_2d(app, ring, flame, (DioVec2){0, -7}, NULL);
    dio_node_set_name(app, ring, "Ring", NULL);
    add_body(app, flame, DIO_BODY_MOVING_SENSOR, REACH, LAYER_FLAME, 0);

    DioTweenOptions fade = dio_tween_options();
    fade.easing = DIO_EASE_CUBIC_IN;
    fade.destroy_when_done = true;
    dio_tween_opacity(app, flame, 0, SWING_TIME, &fade, NULL);
}

// It hangs at the fox's side, and in a swing flies once around.
static void carry_lantern(DioApp *app, DioNode node, const Fox *fox) {
    float swung = dio_ease(DIO_EASE_QUADRATIC_OUT, fox->since_swing / SWING_TIME);
    float side = fox->facing.x < 0 ? -1 : 1, angle = 2 * DIO_PI * swung;
    float arm = 9 + 13 * sqrtf(fmaxf(sinf(angle / 2), 0));
    dio_node_set_position_2d(app, fox->lantern,
                             (DioVec2){side * arm * cosf(angle), arm * sinf(angle) - 2});
    DioNode ring = dio_node_find(app, node, "Ring");
    dio_node_set_angle(app, ring, side * angle);
    dio_node_set_scale_2d(app, ring, (DioVec2){side, 1});
}

static const char *clip_of(const Fox *fox, bool is_walking) {
    if (fox->since_hurt < STUN_TIME) return "fox hurt";
    if (fox->game->hearts == 0) return "fox down";
    if (fox->since_dash < DASH_TIME) return "fox dash";
    return is_walking ? "fox walk" : "fox stand";
}

static void update(DioApp *app, DioNode node, float seconds, void *user) {
    Fox *fox = user;
    fox->since_dash += seconds;
    fox->since_swing += seconds;
    fox->since_hurt += seconds;

    bool is_alive = fox->game->hearts > 0;
    DioVec2 stick = is_alive ? dio_action_vector_2d(app, "move") : (DioVec2){0};
    bool is_walking = dio_vec2_length(stick) > 0;
    if (is_walking) fox->facing = dio_vec2_normalize(stick);
    if (is_alive && fox->since_dash > DASH_REST && dio_action_is_pressed(app, "dash"))
        dash(app, node, fox);
    if (is_alive && fox->since_swing > SWING_REST && dio_action_is_pressed(app, "swing"))
        swing(app, node, fox);

    float grip = fox->since_dash < DASH_TIME || fox->since_hurt < STUN_TIME ? 5 : 22;
    fox->velocity = dio_vec2_damp(fox->velocity, dio_vec2_scale(stick, WALK_SPEED), grip, seconds);
    walk(app, node, fox->velocity, seconds);
    figure_show(app, fox->figure, clip_of(fox, is_walking), fox->facing.x < 0 ? -1 : 1);
    carry_lantern(app, node, fox);
}

static void touch(DioApp *app, const DioContact2d *contact, void *user) {
    Fox *fox = user;
    bool is_safe = fox->since_dash < DASH_TIME || fox->since_hurt < SAFE_TIME;
    if (!contact->began || !(contact->other.layers & LAYER_HARM)) return;
    if (is_safe || fox->game->hearts == 0 || dio_level_is_changing(app)) return;

    fox->since_hurt = 0;
    DioVec2 away = dio_vec2_normalize(way_between(app, contact->other.node, contact->node));
    fox->velocity = dio_vec2_scale(away, 200);
    figure_show(app, fox->figure, "fox hurt", 0);
    play_sound(app, "hurt", 1);
    dio_app_freeze(app, 0.12f);
    dio_camera_shake(app, dio_app_camera(app), 5, 0.35f, NULL);
    dio_camera_flash(app, dio_app_camera(app), (DioColor){0.8f, 0.1f, 0.1f, 0.35f}, 0.3f, NULL);

    if (--fox->game->hearts == 0) {
        dio_node_destroy(app, fox->lantern);
        dio_event_emit(app, EVENT_LOST, NULL, NULL);
    } else {
        DioTweenOptions blink = dio_tween_options();
        blink.repeat = 9;
        blink.yoyo = true;
        dio_tween_opacity(app, fox->figure, 0.3f, SAFE_TIME / 10, &blink, NULL);
    }
}

static void step(DioApp *app, DioNode figure, void *user) {
    (void)figure, (void)user;
    play_sound(app, "step", 1.2f);
}

void make_fox(DioApp *app, const DioMapObject *object, void *user) {
    static Fox fox;
    fox = (Fox){.game = user, .facing = {1, 0}, .since_dash = 9, .since_swing = 9, .since_hurt = 9};
    fox.figure = figure_create(app, "fox stand", object->node, (DioVec2){0, 1});
    dio_clip_add_event(app, fox.figure, "fox walk", 0.1f, step, NULL, NULL);
    fox.lantern = figure_create(app, "lantern", object->node, (DioVec2){9, -2});
    dio_node_set_self_lit(app, fox.lantern, true, NULL);
    light_create(app, fox.lantern, (DioVec2){0, -4}, dio_color_from_hex(0xF0B070), 190);
    minimap_mark(app, object->node, dio_color_from_hex(0x50F0D8), 16);

    add_body(app, object->node, DIO_BODY_MOVING, 5, LAYER_FOX, LAYER_WALL | LAYER_HARM);
    dio_body_on_contact_2d(app, object->node, touch, &fox, NULL);
    dio_node_on_update(app, object->node, update, &fox, NULL);
}
