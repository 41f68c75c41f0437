// The bot finds its own way through the dungeon, so that it still can after the map has changed.
#include "bot.h"

#include "dungeon.h"

#include <string.h>

enum { CELL = 16, SIDE = 64, FAR = SIDE * SIDE, PATIENCE = 30 * 60 };

// How many cells each is from the goal.
typedef struct Distances {
    int32_t of[SIDE][SIDE];
} Distances;

static const DioCell sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static DioCell cell_of(DioVec2 feet) {
    return (DioCell){(int32_t)feet.x / CELL, (int32_t)(feet.y - 4) / CELL};
}

static DioVec2 feet_in(DioCell cell) {
    return (DioVec2){(float)(cell.x * CELL + 8), (float)(cell.y * CELL + 12)};
}

static bool is_on_grid(DioCell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < SIDE && cell.y < SIDE;
}

static bool is_open(DioApp *app, DioCell cell) {
    DioQueryOptions walls = dio_query_options();
    walls.mask = LAYER_WALL;
    DioRect box = {(float)(cell.x * CELL + 3), (float)(cell.y * CELL + 3), 10, 10};
    DioHit2d hit;
    return dio_query_box_2d(app, box, &walls, &hit, 1) == 0;
}

static void flood(DioApp *app, DioCell goal, Distances *distances) {
    static DioCell queue[FAR];
    for (int32_t i = 0; i < FAR; i++) distances->of[i / SIDE][i % SIDE] = FAR;
    distances->of[goal.y][goal.x] = 0;
    queue[0] = goal;
    for (int32_t first = 0, count = 1; first < count; first++) {
        DioCell from = queue[first];
        for (int32_t i = 0; i < COUNT(sides); i++) {
            DioCell to = {from.x + sides[i].x, from.y + sides[i].y};
            if (!is_on_grid(to) || distances->of[to.y][to.x] < FAR || !is_open(app, to)) continue;
            distances->of[to.y][to.x] = distances->of[from.y][from.x] + 1;
            queue[count++] = to;
        }
    }
}

static DioCell next_cell(const Distances *distances, DioCell from) {
    DioCell best = from;
    for (int32_t i = 0; i < COUNT(sides); i++) {
        DioCell to = {from.x + sides[i].x, from.y + sides[i].y};
        if (is_on_grid(to) && distances->of[to.y][to.x] < distances->of[best.y][best.x]) best = to;
    }
    return best;
}

// The nearest of the level's objects that have this name and are within `reach` of a point.
static DioNode find_near(DioApp *app, const char *name, DioVec2 point, float reach) {
    DioNode nearest = {0}, node = dio_node_first_child(app, dio_level_current(app));
    for (; node.id; node = dio_node_next_sibling(app, node)) {
        if (strcmp(dio_node_name(app, node), name) != 0) continue;
        float distance = dio_vec2_distance(dio_node_world_position_2d(app, node), point);
        if (distance >= reach) continue;
        nearest = node;
        reach = distance;
    }
    return nearest;
}

static bool must_wait_for_spikes(DioApp *app, DioVec2 feet, DioCell next) {
    DioNode ahead = find_near(app, "Spikes", feet_in(next), 6);
    if (!ahead.id || find_near(app, "Spikes", feet, 13).id) return false;
    return strcmp(dio_clip_name(app, dio_node_first_child(app, ahead)), "spikes down") != 0;
}

bool bot_walk_to(Bot *bot, const char *name, float near) {
    DioApp *app = bot->app;
    DioNode fox = dio_node_find(app, dio_level_current(app), "Fox");
    DioNode goal = find_near(app, name, dio_node_world_position_2d(app, fox), 1e9f);
    if (!goal.id) return false;
    DioVec2 place = dio_node_world_position_2d(app, goal);
    static Distances distances;
    flood(app, cell_of(place), &distances);

    for (int32_t end = bot->steps + PATIENCE; bot->steps < end && bot->game->hearts > 0;) {
        DioVec2 feet = dio_node_world_position_2d(app, fox);
        if (!dio_node_is_valid(app, goal) || dio_vec2_distance(feet, place) < near) {
            bot_steer(bot, (DioVec2){0});
            return true;
        }
        DioCell next = next_cell(&distances, cell_of(feet));
        bool waits = must_wait_for_spikes(app, feet, next);
        bot_steer(bot, waits ? (DioVec2){0} : dio_vec2_subtract(feet_in(next), feet));
        if (find_near(app, "Skeleton", feet, 36).id) {
            bot_tap(bot, SWING);
        } else {
            bot_wait(bot, 2);
        }
        bot_wait(bot, 2);
    }
    return false;
}

bool bot_escape(Bot *bot) {
    if (!bot_walk_to(bot, "Key", 0) || !bot_walk_to(bot, "Gate", 14)) return false;
    bot_steer(bot, (DioVec2){0, -1});
    for (int32_t i = 0; i < PATIENCE && bot->game->place == PLACE_DUNGEON; i++) bot_wait(bot, 1);
    bot_steer(bot, (DioVec2){0});
    return bot->game->place == PLACE_ISLAND;
}
