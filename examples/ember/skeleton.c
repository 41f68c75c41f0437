// The enemy, who chases the fox on sight, takes aim, and lunges. Some lie as heaps of bones until
// the key is taken.
#include "dungeon.h"

#include "figure.h"
#include "hud.h"
#include "minimap.h"
#include "sounds.h"

enum { MOST_SKELETONS = 32, HEALTH = 2, POINTS = 100 };

#define SIGHT 125.0f
#define STRIKING_DISTANCE 44.0f
#define CHASE_SPEED 52.0f
#define LUNGE_SPEED 240.0f

typedef enum Mood { RISING, WATCHING, AIMING, LUNGING, RESTING, REELING } Mood;

// What it looks like in each mood, for how many seconds, and what comes next.
static const struct {
    const char *clip;
    float seconds;
    Mood next;
} moods[] = {
    [RISING] = {"skeleton rise", 0.79f, WATCHING},
    [WATCHING] = {"skeleton stand", 1e9f, WATCHING},
    [AIMING] = {"skeleton aim", 0.44f, LUNGING},
    [LUNGING] = {"skeleton lunge", 0.29f, RESTING},
    [RESTING] = {"skeleton stand", 0.61f, WATCHING},
    [REELING] = {"skeleton hurt", 0.21f, WATCHING},
};

typedef struct Skeleton {
    Ember *game;
    DioNode node, figure, sword, fox;
    Mood mood;
    float mood_left; // seconds
    DioVec2 velocity, aim;
    int32_t health;
} Skeleton;

static void set_mood(DioApp *app, Skeleton *skeleton, Mood mood) {
    skeleton->mood = mood;
    skeleton->mood_left = moods[mood].seconds;
    figure_show(app, skeleton->figure, moods[mood].clip, 0);
    dio_body_detach_2d(app, skeleton->sword);
    if (mood == AIMING) play_sound(app, "alert", 1);
    if (mood == LUNGING) {
        play_sound(app, "dash", 0.7f);
        skeleton->velocity = dio_vec2_scale(skeleton->aim, LUNGE_SPEED);
        add_body(app, skeleton->sword, DIO_BODY_MOVING_SENSOR, 7, LAYER_HARM, 0);
    }
}

static bool sees_the_fox(DioApp *app, const Skeleton *skeleton) {
    DioVec2 from = dio_node_world_position_2d(app, skeleton->node);
    DioVec2 to = dio_node_world_position_2d(app, skeleton->fox);
    DioQueryOptions walls = dio_query_options();
    walls.mask = LAYER_WALL;
    return skeleton->game->hearts > 0 && dio_vec2_distance(from, to) < SIGHT &&
           !dio_query_ray_2d(app, from, to, &walls, NULL);
}

static void watch(DioApp *app, Skeleton *skeleton) {
    if (!sees_the_fox(app, skeleton)) {
        figure_show(app, skeleton->figure, "skeleton stand", 0);
        return;
    }
    DioVec2 way = way_between(app, skeleton->node, skeleton->fox);
    skeleton->aim = dio_vec2_normalize(way);
    skeleton->velocity = dio_vec2_scale(skeleton->aim, CHASE_SPEED);
    figure_show(app, skeleton->figure, "skeleton walk", way.x);
    if (dio_vec2_length(way) < STRIKING_DISTANCE) set_mood(app, skeleton, AIMING);
}

static void update(DioApp *app, DioNode node, float seconds, void *user) {
    Skeleton *skeleton = user;
    skeleton->mood_left -= seconds;
    if (skeleton->mood_left < 0) set_mood(app, skeleton, moods[skeleton->mood].next);
    if (skeleton->mood == WATCHING) watch(app, skeleton);
    walk(app, node, skeleton->velocity, seconds);
    float drag = skeleton->mood == LUNGING ? 3 : 9;
    skeleton->velocity = dio_vec2_damp(skeleton->velocity, (DioVec2){0}, drag, seconds);
}

static void touch(DioApp *app, const DioContact2d *contact, void *user) {
    Skeleton *skeleton = user;
    if (!contact->began || !(contact->other.layers & LAYER_FLAME)) return;
    if (skeleton->mood == REELING) return;
    set_mood(app, skeleton, REELING);
    DioVec2 away = dio_vec2_normalize(way_between(app, contact->other.node, skeleton->node));
    skeleton->velocity = dio_vec2_scale(away, 260);
    play_sound(app, "hit", 1);
    burst_at(app, "effects/sparks.diofx", skeleton->node);
    dio_app_freeze(app, 0.07f);
    dio_camera_shake(app, dio_app_camera(app), 3, 0.2f, NULL);
    if (--skeleton->health > 0) return;

    play_sound(app, "rattle", 1);
    burst_at(app, "effects/bones.diofx", skeleton->node);
    hud_award(app, skeleton->game, POINTS, dio_node_world_position(app, skeleton->node));
    dio_node_destroy(app, skeleton->node);
}

static Skeleton *create(DioApp *app, const DioMapObject *object, Ember *game) {
    static Skeleton all[MOST_SKELETONS];
    static uint32_t made;
    Skeleton *skeleton = &all[made++ % MOST_SKELETONS];
    *skeleton = (Skeleton){.game = game, .node = object->node, .health = HEALTH};
    skeleton->fox = dio_node_find(app, object->map, "Fox");
    skeleton->figure = figure_create(app, "bones", object->node, (DioVec2){0, 1});
    skeleton->sword = dio_node_create(app, "Sword", NULL);
    dio_node_set_parent(app, skeleton->sword, object->node, NULL);
    return skeleton;
}

static void awaken(DioApp *app, Skeleton *skeleton, Mood mood) {
    set_mood(app, skeleton, mood);
    dio_node_set_name(app, skeleton->node, "Skeleton", NULL);
    light_create(app, skeleton->node, (DioVec2){0, -2}, dio_color_from_hex(0x5878A0), 56);
    minimap_mark(app, skeleton->node, dio_color_from_hex(0xF04858), 11);
    add_body(app, skeleton->node, DIO_BODY_MOVING, 5, LAYER_SKELETON,
             LAYER_WALL | LAYER_SKELETON | LAYER_FLAME);
    dio_body_on_contact_2d(app, skeleton->node, touch, skeleton, NULL);
    dio_node_on_update(app, skeleton->node, update, skeleton, NULL);
}

void make_skeleton(DioApp *app, const DioMapObject *object, void *user) {
    awaken(app, create(app, object, user), WATCHING);
}

static void rise(DioApp *app, const DioEvent *event, void *skeleton) {
    (void)event;
    awaken(app, skeleton, RISING);
}

void make_bones(DioApp *app, const DioMapObject *object, void *user) {
    dio_event_subscribe(app, EVENT_KEY_TAKEN, rise, create(app, object, user), NULL, NULL);
}
