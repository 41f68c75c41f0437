// Traps that spring on a beat, and hurt the fox and the skeletons alike.
#include "dungeon.h"

#include "figure.h"
#include "sounds.h"

#include <math.h>

#define BEAT 1.87f // seconds

static void update(DioApp *app, DioNode node, float seconds, void *user) {
    (void)seconds, (void)user;
    DioNode figure = dio_node_first_child(app, node);
    double beats = dio_app_time(app) / BEAT + dio_node_property_number(app, node, "phase", 0);
    double share = beats - floor(beats);
    figure_show(app, figure,
                share > 0.7   ? "spikes up"
                : share > 0.5 ? "spikes ready"
                              : "spikes down",
                0);

    if (share <= 0.7) {
        dio_body_detach_2d(app, node);
    } else if (!dio_body_is_attached_2d(app, node)) {
        add_body(app, node, DIO_BODY_SENSOR, 6, LAYER_HARM | LAYER_FLAME, 0);
        if (dio_vec2_length(way_between(app, node, dio_app_camera(app))) < 110)
            play_sound(app, "spikes", 1);
    }
}

void make_spikes(DioApp *app, const DioMapObject *object, void *user) {
    (void)user;
    figure_create(app, "spikes down", object->node, (DioVec2){0, 4});
    dio_node_on_update(app, object->node, update, NULL, NULL);
}
