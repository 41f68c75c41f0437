// What the fox picks up, and the pots that it breaks.
#include "dungeon.h"

#include "figure.h"
#include "hud.h"
#include "minimap.h"
#include "sounds.h"

// A figure that bobs, on a sensor that waits for the fox.
static void make_pickup(DioApp *app, DioNode node, const char *clip, DioContactCallback2d take,
                        Ember *game) {
    DioNode figure = figure_create(app, clip, node, (DioVec2){0, 0});
    DioVec2 at = dio_node_position_2d(app, node);
    dio_clip_seek(app, figure, (at.x + at.y) / 200); // so that coins do not turn in step
    dio_node_set_self_lit(app, figure, true, NULL);
    DioTweenOptions bob = dio_tween_options();
    bob.easing = DIO_EASE_SINUSOIDAL_IN_OUT;
    bob.repeat = DIO_REPEAT_FOREVER;
    bob.yoyo = true;
    dio_tween_position_2d(app, figure, (DioVec2){0, -3}, 0.6f, &bob, NULL);
    add_body(app, node, DIO_BODY_SENSOR, 9, 0, LAYER_FOX);
    dio_body_on_contact_2d(app, node, take, game, NULL);
}

static void collect(DioApp *app, DioNode node, Ember *game, const char *sound, int32_t points) {
    play_sound(app, sound, 1);
    burst_at(app, "effects/glitter.diofx", node);
    hud_award(app, game, points, dio_node_world_position(app, node));
    dio_node_destroy(app, node);
}

static void take_coin(DioApp *app, const DioContact2d *contact, void *game) {
    if (contact->began) collect(app, contact->node, game, "coin", 25);
}

void make_coin(DioApp *app, const DioMapObject *object, void *user) {
    make_pickup(app, object->node, "coin", take_coin, user);
}

static void take_heart(DioApp *app, const DioContact2d *contact, void *user) {
    Ember *game = user;
    if (!contact->began || game->hearts == 0) return;
    if (game->hearts < MOST_HEARTS) game->hearts++;
    collect(app, contact->node, game, "heart", 50);
}

void make_heart(DioApp *app, const DioMapObject *object, void *user) {
    make_pickup(app, object->node, "heart", take_heart, user);
}

static void take_key(DioApp *app, const DioContact2d *contact, void *user) {
    Ember *game = user;
    if (!contact->began) return;
    game->has_key = true;
    collect(app, contact->node, game, "key", 500);
    play_sound(app, "rattle", 0.6f);
    dio_app_freeze(app, 0.22f);
    dio_camera_shake(app, dio_app_camera(app), 4, 1, NULL);
    hud_say(app, "The bones stir! Run for the gate in the great hall.");
    dio_event_emit(app, EVENT_KEY_TAKEN, NULL, NULL);
}

void make_key(DioApp *app, const DioMapObject *object, void *user) {
    make_pickup(app, object->node, "key", take_key, user);
    light_create(app, object->node, (DioVec2){0, -5}, GOLD, 70);
    minimap_mark(app, object->node, GOLD, 18);
}

static void smash(DioApp *app, const DioContact2d *contact, void *game) {
    if (!contact->began) return;
    figure_show(app, dio_node_first_child(app, contact->node), "shards", 0);
    dio_body_detach_2d(app, contact->node);
    play_sound(app, "smash", 1);
    burst_at(app, "effects/shards.diofx", contact->node);
    dio_camera_shake(app, dio_app_camera(app), 1.5f, 0.15f, NULL);
    hud_award(app, game, 10, dio_node_world_position(app, contact->node));
}

void make_pot(DioApp *app, const DioMapObject *object, void *user) {
    figure_create(app, "pot", object->node, (DioVec2){0, 2});
    add_body(app, object->node, DIO_BODY_STATIC, 6, LAYER_WALL, LAYER_FLAME);
    dio_body_on_contact_2d(app, object->node, smash, user, NULL);
}
