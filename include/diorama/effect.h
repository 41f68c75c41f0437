// Particle effects. An effect is an asset of one or more emitters, made in C or loaded from a
// .diofx file, and any number of nodes can play it. effect_asset.h makes and edits one.
//
//     DioEmitterOptions sparks = dio_emitter_options();
//     sparks.rate = 200;
//     sparks.size = (DioRange){0.05f, 0.1f};
//     DioNode fountain = dio_effect_spawn_emitter(app, &sparks, NULL, NULL);
#ifndef DIORAMA_EFFECT_H
#define DIORAMA_EFFECT_H

#include <diorama/emitter.h>

// What an effect has besides its emitters.
typedef struct DioEffectSettings {
    DioOptionsHeader header;
    bool is_2d;
    int32_t seed;  // -1 gives each node another, which follows from the order of their making
    float prewarm; // seconds that it has already run when it starts
    // A longer move of the node in one step is a jump, as after dio_node_snap: nothing is born
    // along it. NaN is 10 metres, or 500 pixels.
    float teleport_distance;
} DioEffectSettings;

DIO_API void dio_effect_settings_init(DioEffectSettings *settings, size_t size);
static inline DioEffectSettings dio_effect_settings(void) {
    DioEffectSettings settings;
    dio_effect_settings_init(&settings, sizeof settings);
    return settings;
}

// For one node.
typedef struct DioEffectOptions {
    DioOptionsHeader header;
    int32_t seed; // -1 is the effect's
    bool play;    // off waits for dio_effect_play
    bool destroy_when_done;
} DioEffectOptions;

DIO_API void dio_effect_options_init(DioEffectOptions *options, size_t size);
static inline DioEffectOptions dio_effect_options(void) {
    DioEffectOptions options;
    dio_effect_options_init(&options, sizeof options);
    return options;
}

// Makes a node, and loads the files that the emitters name. `effect` is from dio_app_assets(app),
// and lives at least as long as the node, which follows each change to it.
DIO_API DioNode dio_effect_spawn(DioApp *app, DioAsset effect, const DioEffectOptions *options,
                                 DioError *error);

// Loads and spawns in one call. The file stays loaded until the stage exits.
DIO_API DioNode dio_effect_load(DioApp *app, const char *name, const DioEffectOptions *options,
                                DioError *error);

// Makes an effect of one emitter, and spawns it.
DIO_API DioNode dio_effect_spawn_emitter(DioApp *app, const DioEmitterOptions *emitter,
                                         const DioEffectSettings *settings, DioError *error);

// The same in 2D, whatever the settings say. Start from dio_emitter_options_2d, as NULL does.
DIO_API DioNode dio_effect_spawn_emitter_2d(DioApp *app, const DioEmitterOptions *emitter,
                                            const DioEffectSettings *settings, DioError *error);

// Borrowed: it needs no release. Null for any other node.
DIO_API DioAsset dio_effect_asset(const DioApp *app, DioNode node);

// Playing. With a node that is no effect these give 0, or log an error and do nothing.

typedef enum DioEffectState {
    DIO_EFFECT_DONE = 0, // or not yet started
    DIO_EFFECT_PLAYING = 1,
    DIO_EFFECT_PAUSED = 2,
    DIO_EFFECT_STOPPING = 3, // stopped, with particles still living
} DioEffectState;

DIO_API DioEffectState dio_effect_state(const DioApp *app, DioNode node);

// Goes on after a pause. After a stop, or when done, it starts again and leaves what still lives.
DIO_API void dio_effect_play(DioApp *app, DioNode node);

// As for a clip: resuming one that is not paused does nothing.
DIO_API void dio_effect_pause(DioApp *app, DioNode node);
DIO_API void dio_effect_resume(DioApp *app, DioNode node);

// Ends the births. Particles live out their lives, unless `clear` removes them.
DIO_API void dio_effect_stop(DioApp *app, DioNode node, bool clear);

// Removes all particles, and plays from the start with the same seed.
DIO_API void dio_effect_restart(DioApp *app, DioNode node);

// Seconds since it started, not counting the pre-warm.
DIO_API double dio_effect_time(const DioApp *app, DioNode node);

// Shows it as it is that long after its start, had the node stood where it is now. A paused effect
// stays paused, and any other plays on. The time is at most an hour, and costs at most 4,096 steps.
DIO_API bool dio_effect_seek(DioApp *app, DioNode node, double seconds, DioError *error);

// Both start at 1. The first is of its time; the second multiplies its rates and bursts.
DIO_API void dio_effect_set_speed(DioApp *app, DioNode node, float speed);
DIO_API void dio_effect_set_intensity(DioApp *app, DioNode node, float intensity);
DIO_API float dio_effect_speed(const DioApp *app, DioNode node);
DIO_API float dio_effect_intensity(const DioApp *app, DioNode node);

// For as long as `target` exists, beams end there in place of their `beam_end`, and attractors
// that are `at_target` go with it.
DIO_API void dio_effect_set_target(DioApp *app, DioNode node, DioNode target);
DIO_API DioNode dio_effect_target(const DioApp *app, DioNode node);

// Draws an emitter, or with NULL all that it has now, with this in place of its `material` option,
// for as long as it exists. A null material ends that.
DIO_API bool dio_effect_set_material(DioApp *app, DioNode node, const char *emitter,
                                     DioMaterial material, DioError *error);

// Has an emitter, or with NULL the first, emit `count` particles at once, even after a stop.
DIO_API bool dio_effect_burst(DioApp *app, DioNode node, const char *emitter, int32_t count,
                              DioError *error);

// The same for one particle, whose place and velocity in the world take the place of its shape's.
DIO_API bool dio_effect_add_particle(DioApp *app, DioNode node, const char *emitter,
                                     DioVec3 position, DioVec3 velocity, DioError *error);

typedef void (*DioEffectCallback)(DioApp *app, DioNode node, void *user);

// Called in the step in which the last particle has died and no more are to come. NULL sets none.
DIO_API bool dio_effect_on_done(DioApp *app, DioNode node, DioEffectCallback callback, void *user,
                                DioError *error);

// As the option, for the next time that it ends. With a stop, it lets a looping effect die away.
DIO_API void dio_effect_set_destroy_when_done(DioApp *app, DioNode node, bool destroy);

// Particles. These take all the effects at and under `node`, so the world gives every one.

// In the world's space, as at the end of the last step.
typedef struct DioParticle {
    DioNode node;
    int32_t emitter;
    DioVec3 position, velocity;
    float size, rotation;
    DioColor color;
    float age, lifetime;
} DioParticle;

DIO_API int32_t dio_effect_particle_count(const DioApp *app, DioNode node);

// A box in the world around them, with their trails, beams and models at rest. False if there are
// none to see.
DIO_API bool dio_effect_bounds(const DioApp *app, DioNode node, DioBounds *bounds);

// How many have their centres in the sphere, whose radius may be infinite. In 2D, Z does not count.
DIO_API int32_t dio_effect_count_sphere(const DioApp *app, DioNode node, DioVec3 center,
                                        float radius);

// Fills `found` with those until it is full, and gives how many it wrote.
DIO_API int32_t dio_effect_query_sphere(const DioApp *app, DioNode node, DioVec3 center,
                                        float radius, DioParticle *found, int32_t capacity);

// Gives how many died. Their sub-emitters fire.
DIO_API int32_t dio_effect_kill_sphere(DioApp *app, DioNode node, DioVec3 center, float radius);

#endif
