// 3D cameras on a boom: one that orbits a point or a node, and one that chases a node from behind.
// Each moves its camera last in a step, until it is given another of these or dio_camera_follow.
#ifndef DIORAMA_ORBIT_H
#define DIORAMA_ORBIT_H

#include <diorama/camera.h>

// Angles are radians. At a yaw and pitch of 0 the camera is on the +Z side; yaw takes it towards
// +X, and pitch upwards. A damping is as for dio_camera_follow.
typedef struct DioOrbitOptions {
    DioOptionsHeader header;
    DioVec3 center;             // in the world; with a target, counted from that
    float yaw, pitch, distance; // to start with; NaN goes by where the camera is
    float min_yaw, max_yaw, min_pitch, max_pitch, min_distance, max_distance;
    float damping;        // of the angles and the distance, in real time
    float center_damping; // in the game's time

    // A drag and a stick turn it, and the wheel changes its distance.
    bool controls;
    // Names of actions. NULL takes "orbit drag" and "orbit turn", which are bound to "Mouse Left"
    // and "Pad Right Stick" unless the game has bound them.
    const char *drag_action, *turn_action;
    float drag_speed;   // radians for a drag as long as the viewport is high
    float turn_speed;   // radians a second, with the stick right over
    float wheel_factor; // what a notch forwards multiplies the distance by
    bool invert_y;

    // It comes nearer so as to stay `wall_gap` clear of the static 3D bodies in `wall_mask`.
    bool avoid_walls;
    float wall_gap;
    uint32_t wall_mask;
} DioOrbitOptions;

DIO_API void dio_orbit_options_init(DioOrbitOptions *options, size_t size);
static inline DioOrbitOptions dio_orbit_options(void) {
    DioOrbitOptions options;
    dio_orbit_options_init(&options, sizeof options);
    return options;
}

// Puts the camera in its place at once. `target` may be null; if it is destroyed, the centre stays
// where it was. An orthographic camera zooms as its distance changes.
DIO_API bool dio_camera_orbit(DioApp *app, DioNode camera, DioNode target,
                              const DioOrbitOptions *options, DioError *error);

typedef struct DioOrbit {
    DioVec3 center; // as in the options
    float yaw, pitch, distance;
} DioOrbit;

// What the camera is heading for; all 0 if it does not orbit.
DIO_API DioOrbit dio_orbit_goal(const DioApp *app, DioNode camera);

// It is kept within the limits. A yaw that has none is reached the short way round.
DIO_API bool dio_orbit_set_goal(DioApp *app, DioNode camera, DioOrbit goal, DioError *error);

// Both offsets are metres from the target, and turn about Y with it: +Z is its heading, as for a
// glTF model. Its tilt and its scale do not count.
typedef struct DioChaseOptions {
    DioOptionsHeader header;
    DioVec3 offset;     // to the camera
    DioVec3 look;       // to what it looks at
    float damping;      // of the target's position
    float turn_damping; // of its heading

    // It comes nearer so as to stay `wall_gap` clear of the static 3D bodies in `wall_mask`.
    bool avoid_walls;
    float wall_gap;
    uint32_t wall_mask;
} DioChaseOptions;

DIO_API void dio_chase_options_init(DioChaseOptions *options, size_t size);
static inline DioChaseOptions dio_chase_options(void) {
    DioChaseOptions options;
    dio_chase_options_init(&options, sizeof options);
    return options;
}

// Puts the camera in its place at once, so call it again after a teleport. A null target ends it.
DIO_API bool dio_camera_chase(DioApp *app, DioNode camera, DioNode target,
                              const DioChaseOptions *options, DioError *error);

#endif
