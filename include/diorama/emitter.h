// An emitter's options: when particles are born, how they move, and how they are drawn. effect.h
// makes effects of them.
//
// Lengths are the node's: metres, or in 2D pixels with Y down. So scaling the node scales it all.
// Up is +Y, or in 2D -Y. Each particle takes a value of its own from a range. An "over_life" curve
// runs from its birth to its death; an "over_duration" one is read once, at the point of the
// emitter's duration at which it is born. Both multiply, but for rotation, where they add.
// Files are given as an asset's name, or a path from the effect's folder.
#ifndef DIORAMA_EMITTER_H
#define DIORAMA_EMITTER_H

#include <diorama/material.h>
#include <diorama/node2d.h>

typedef enum DioEmitterSpace {
    DIO_EMITTER_WORLD = 0, // particles stay behind when the node moves
    DIO_EMITTER_LOCAL = 1, // they move with it
} DioEmitterSpace;

typedef struct DioBurst {
    float time; // seconds into the duration
    int32_t count;
    int32_t repeat; // how many more times it fires in one duration
    float interval; // seconds between those
} DioBurst;

// In 2D a sphere is a circle, and all of them lie in the picture's plane.
typedef enum DioEmitterShape {
    DIO_EMIT_POINT = 0,
    DIO_EMIT_BOX = 1,
    DIO_EMIT_CIRCLE = 2, // across `direction`
    DIO_EMIT_SPHERE = 3,
    DIO_EMIT_CONE = 4, // from a disc across `direction`, fanning out to `outer_angle` at its rim
    DIO_EMIT_MESH = 5,
} DioEmitterShape;

typedef enum DioMeshEmission {
    DIO_EMIT_FROM_TRIANGLES = 0, // by area
    DIO_EMIT_FROM_EDGES = 1,     // by length
    DIO_EMIT_FROM_VERTICES = 2,
} DioMeshEmission;

// Positions and axes are in the node's space. Both fade to nothing at `range`; 0 never fades.
typedef struct DioAttractor {
    DioVec3 position;
    float strength; // an acceleration; below 0 it repels
    float range;
    float kill_radius; // particles that come this near die
    // `position` is then from the node of dio_effect_set_target, along the world's axes. Without a
    // target the attractor does nothing.
    bool at_target;
} DioAttractor;

typedef struct DioVortex {
    DioVec3 position;
    DioVec3 axis;   // in 2D it is always Z
    float strength; // an acceleration round the axis: anticlockwise from its tip, clockwise in 2D
    float pull;     // and one towards it
    float range;
} DioVortex;

typedef enum DioParticleCollision {
    DIO_COLLIDE_NONE = 0,
    DIO_COLLIDE_PLANE = 1,
    DIO_COLLIDE_GROUND = 2, // the solid bodies, which a level's ground is among
} DioParticleCollision;

typedef enum DioParticleContact {
    DIO_CONTACT_BOUNCE = 0,
    DIO_CONTACT_RUN = 1, // stays on the surface, uphill and down, and turns back at walls
    DIO_CONTACT_DIE = 2,
} DioParticleContact;

typedef enum DioParticleEvent {
    DIO_PARTICLE_DEATH = 0,
    DIO_PARTICLE_BIRTH = 1,
    DIO_PARTICLE_COLLISION = 2,
} DioParticleEvent;

// Has another emitter of the effect emit where a particle is. That one then emits at no other time.
typedef struct DioSubEmitter {
    const char *emitter; // its name
    DioParticleEvent at;
    int32_t count;
    float skip; // the chance that it does not, from 0 to 1
} DioSubEmitter;

typedef enum DioParticleForm {
    DIO_DRAW_AUTO = 0, // models if there is a `model`, else billboards
    DIO_DRAW_BILLBOARD = 1,
    DIO_DRAW_TRAIL = 2,
    DIO_DRAW_BEAM = 3,
    DIO_DRAW_MODEL = 4,
    DIO_DRAW_NONE = 5,
} DioParticleForm;

typedef enum DioParticleFacing {
    DIO_FACE_CAMERA = 0,
    DIO_FACE_UPRIGHT = 1,  // turns towards the camera about Y alone
    DIO_FACE_FLAT = 2,     // lies level
    DIO_FACE_VELOCITY = 3, // stretched along its way
} DioParticleFacing;

typedef enum DioParticleSort {
    DIO_SORT_NONE = 0,
    DIO_SORT_DEPTH = 1, // from far to near; in 2D those lower on the screen are in front
    DIO_SORT_OLDEST_IN_FRONT = 2,
    DIO_SORT_NEWEST_IN_FRONT = 3,
} DioParticleSort;

typedef enum DioPhaseSource {
    DIO_PHASE_RANDOM = 0,
    DIO_PHASE_LIFETIME = 1, // the clip runs once in each particle's life, times its speed
} DioPhaseSource;

typedef enum DioParticleClock {
    DIO_CLOCK_WORLD = 0,
    DIO_CLOCK_EFFECT = 1,
} DioParticleClock;

// For a uniform of the emitter's material: an image, or else as many of the numbers as it takes.
typedef struct DioEmitterUniform {
    const char *name;
    const char *image;
    float x, y, z, w;
} DioEmitterUniform;

enum { DIO_MAX_EMITTER_ITEMS = 8 }; // in each of an emitter's lists

typedef struct DioBurstList {
    int32_t count;
    DioBurst items[DIO_MAX_EMITTER_ITEMS];
} DioBurstList;

typedef struct DioAttractorList {
    int32_t count;
    DioAttractor items[DIO_MAX_EMITTER_ITEMS];
} DioAttractorList;

typedef struct DioVortexList {
    int32_t count;
    DioVortex items[DIO_MAX_EMITTER_ITEMS];
} DioVortexList;

typedef struct DioSubEmitterList {
    int32_t count;
    DioSubEmitter items[DIO_MAX_EMITTER_ITEMS];
} DioSubEmitterList;

typedef struct DioEmitterUniformList {
    int32_t count;
    DioEmitterUniform items[DIO_MAX_EMITTER_ITEMS];
} DioEmitterUniformList;

typedef struct DioClipFiles {
    int32_t count;
    const char *items[DIO_MAX_EMITTER_ITEMS];
} DioClipFiles;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it is in the order of its topics
typedef struct DioEmitterOptions {
    DioOptionsHeader header;
    const char *name;
    bool enabled; // off emits nothing
    DioEmitterSpace space;
    int32_t max_particles; // births beyond it are left out, with one warning

    // When they are born.
    float delay, duration; // seconds
    bool loop;             // starts the duration again, without the delay
    float rate;            // a second
    DioCurve rate_over_duration;
    float rate_per_distance; // for each unit that the node moves in the world
    DioBurstList bursts;

    // Where, and which way they set off.
    DioEmitterShape shape;
    DioVec3 position;  // of the shape's centre
    DioVec3 direction; // NaN is up
    float spread;      // radians that each may stray from it; pi is any way at all
    bool outward;      // in place of `direction`: away from the centre, or along a mesh's normal
    DioVec3 box_size;
    float radius;
    float thickness;   // of the part that emits, as a share of the radius: 0 is the rim or surface
    float outer_angle; // of a cone, from its axis
    const char *shape_model; // NULL is `model`
    float shape_scale;
    DioMeshEmission shape_from;
    // It plays by `clip_speed`, `clip_loop` and `clock`. NULL is `clip` on `model`, else the first.
    const char *shape_clip;

    // What each is like.
    DioRange lifetime; // seconds
    DioCurve lifetime_over_duration;
    DioRange speed;
    DioCurve speed_over_duration, speed_over_life;
    float inherit_velocity; // the share that it takes of the node's, or of its parent particle's
    DioRange size;          // a billboard's, trail's or beam's width; a model's scale
    DioCurve size_over_duration, size_over_life;
    DioRange rotation, spin; // radians, and radians a second
    DioCurve rotation_over_duration, rotation_over_life;
    DioColor color;
    DioGradient color_range; // each takes a random point of it, which multiplies `color`
    DioGradient color_over_duration, color_over_life;

    // What moves them.
    DioVec3 gravity;               // along the world's axes
    float drag;                    // speed falls as exp(-drag * seconds)
    float noise;                   // an acceleration that swirls from place to place
    float noise_size, noise_speed; // the width of a swirl, and how many times a second they change
    DioAttractorList attractors;
    DioVortexList vortices;

    // What they meet.
    DioParticleCollision collision;
    DioParticleContact contact;
    DioVec3 plane_point, plane_normal; // in the world; a normal of NaN is up
    bool plane_is_local;               // in the node's space instead
    uint32_t collision_mask;           // the layers of bodies that count as ground
    float collision_radius;            // how far from the surface they stay
    float bounce;                      // the share of the speed into the surface that comes back
    float friction;                    // Coulomb's coefficient, for those that bounce
    DioSubEmitterList sub_emitters;

    // How they are drawn.
    DioParticleForm draw;
    DioParticleSort sort;
    DioVec3 pivot;        // the point of a model, or of a billboard 1 wide, that is at the particle
    const char *material; // a shader's file, as for dio_material_load
    DioMaterialAlpha material_alpha;
    DioEmitterUniformList uniforms;

    // Billboards, trails and beams.
    const char *image; // NULL is a soft dot
    DioBlend blend;
    DioFilter filter;
    bool lit;
    float brightness;
    DioParticleFacing facing;
    float aspect;  // height over width; NaN is the frame's own
    float stretch; // seconds of travel that DIO_FACE_VELOCITY adds to the length
    int32_t sheet_columns, sheet_rows;
    int32_t sheet_frames; // 0 is all of the cells
    float sheet_rate;     // frames a second, looping; NaN plays them once in a life
    bool sheet_random_start;

    float trail_time; // seconds of its way that a trail shows
    int32_t trail_points;
    DioCurve trail_width; // these two run from the head to the tail, and multiply
    DioGradient trail_color;
    DioVec3 trail_gravity;
    float trail_inertia; // the share of the particle's velocity that its trail goes on with
    float trail_drag;

    DioVec3 beam_end; // in the node's space; see dio_effect_set_target
    DioVec3 beam_arc; // how far its middle bows from the straight line
    int32_t beam_segments;
    float beam_jitter, beam_jitter_rate; // how far its joints stray, and how many times a second
    float tile_length; // of one repeat of the image along a trail or beam; NaN stretches it once
    float scroll;      // repeats a second

    // Models.
    const char *model;
    const char *model_material; // a file whose first material replaces the model's own
    bool flip_v;
    bool align_to_velocity; // turns its +Z that way
    DioVec3 rotation_axis;  // for `rotation` and `spin`; NaN gives each its own
    bool cast_ground_shadow, cast_sun_shadow;
    bool tangents;           // off still has them for a material that needs them
    const char *clip;        // NULL is the first
    float clip_speed;        // below 0 plays backwards; 0 stands still
    bool clip_loop;          // off holds the last frame
    DioClipFiles clip_files; // more files to take clips from
    bool per_particle_phase;
    int32_t baked_frames;
    bool interpolate_frames;
    DioPhaseSource phase_from; // DIO_PHASE_LIFETIME implies per_particle_phase
    DioParticleClock clock;
    float pose_table_limit; // MiB; past it the joints are baked instead
} DioEmitterOptions;

DIO_API void dio_emitter_options_init(DioEmitterOptions *options, size_t size);
static inline DioEmitterOptions dio_emitter_options(void) {
    DioEmitterOptions options;
    dio_emitter_options_init(&options, sizeof options);
    return options;
}

// For an effect in 2D: the same, but that `size`, `speed`, `radius`, `box_size`, `noise_size` and
// `beam_end` are of a length that shows in pixels.
DIO_API void dio_emitter_options_2d_init(DioEmitterOptions *options, size_t size);
static inline DioEmitterOptions dio_emitter_options_2d(void) {
    DioEmitterOptions options;
    dio_emitter_options_2d_init(&options, sizeof options);
    return options;
}

#endif
