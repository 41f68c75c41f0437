// The locked gate. The stairs behind it lead to a trigger in the map, which needs no code.
#include "dungeon.h"

#include "figure.h"
#include "hud.h"
#include "minimap.h"
#include "sounds.h"

static void knock(DioApp *app, const DioContact2d *contact, void *user) {
    Ember *game = user;
    if (!contact->began) return;
    if (!game->has_key) {
        play_sound(app, "locked", 1);
        hud_say(app, "Locked. The key is the gold dot on the map.");
        return;
    }
    game->has_key = false;
    dio_body_detach_2d(app, contact->node);
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    dio_clip_play(app, dio_node_first_child(app, contact->node), "gate open", &once, NULL);
    play_sound(app, "gate", 1);
    burst_at(app, "effects/dust.diofx", contact->node);
    dio_camera_shake(app, dio_app_camera(app), 3, 0.7f, NULL);
    hud_award(app, game, 250, dio_node_world_position(app, contact->node));
    hud_say(app, "Step into the light.");
}

void make_gate(DioApp *app, const DioMapObject *object, void *user) {
    figure_create(app, "gate", object->node, (DioVec2){0, 0});
    minimap_mark(app, object->node, CREAM, 16);
    DioBodyOptions bars = dio_body_options();
    bars.type = DIO_BODY_STATIC;
    bars.layers = LAYER_WALL;
    bars.mask = LAYER_FOX;
    dio_body_attach_box_2d(app, object->node, (DioRect){-16, -32, 32, 32}, &bars, NULL);
    dio_body_on_contact_2d(app, object->node, knock, user, NULL);
}
