// On the island the bot goes round the flocks, and runs at the nearest bird of each.
#include "bot.h"

#include "hero.h"

#include <math.h>

enum { PATIENCE = 8 * 60 };

static const char *const route[] = {"Flock1", "Flock6", "Flock2", "Flock3", "Flock4"};

void bot_chase_birds(Bot *bot, Chase *chase) {
    DioApp *app = bot->app;
    DioNode level = dio_level_current(app);
    DioNode flock = dio_node_find(app, level, route[chase->leg % COUNT(route)]);
    DioVec3 feet = dio_node_position(app, dio_node_find(app, level, "Hero"));
    DioVec3 middle = {feet.x, feet.y + 1.1f, feet.z};

    DioParticle birds[64];
    int32_t count = dio_effect_query_sphere(app, flock, middle, 1000, birds, COUNT(birds));
    DioVec3 goal = dio_node_world_position(app, flock);
    float nearest = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        float distance = dio_vec3_distance(birds[i].position, middle);
        if (distance >= fminf(nearest, 13)) continue;
        nearest = distance;
        goal = birds[i].position;
    }

    // The camera looks along -Z until it is turned.
    bot_steer(bot, (DioVec2){goal.x - feet.x, goal.z - feet.z});
    bool is_stuck = dio_vec3_distance(feet, chase->last_place) < 0.1f;
    if (nearest < HERO_REACH) {
        bot_tap(bot, SWING);
    } else if (is_stuck || (nearest < 4 && goal.y - middle.y > 1.5f)) {
        bot_tap(bot, JUMP);
    } else {
        bot_wait(bot, 2);
    }
    bot_wait(bot, 4);

    chase->last_place = feet;
    chase->steps += 6;
    if ((count == 0 && chase->steps > 6) || chase->steps > PATIENCE)
        *chase = (Chase){.leg = chase->leg + 1};
}
