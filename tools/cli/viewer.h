// What the `view` window shows (a model, one of its clips and a camera; a map; or an effect) and
// the ways to change that. view.c binds them to the keys and the mouse.
#ifndef DIORAMA_CLI_VIEWER_H
#define DIORAMA_CLI_VIEWER_H

#include "cameras.h"
#include "map_view.h"
#include "orbit.h"
#include "settings.h"
#include "swarm.h"
#include "terminal.h"

enum { REST_POSE = -1 };

typedef struct Viewer {
    DioApp *app;
    Settings settings;
    DioNode model; // null while the window shows a map or an effect
    DioNode effect;
    bool effect_is_3d;
    Swarm swarm; // with a count, it shows in place of each model
    MapView map_view;
    char *real_path; // tells when the same file is dropped again; NULL for the built-in scene
    int32_t clip;    // or REST_POSE
    Line file_name;  // of a map or an effect
    bool paused, rest_was_chosen;
    Cameras cameras;
    int32_t camera; // of those, or FRAMING_CAMERA for the orbit
    Orbit orbit;
    Extent extent;     // of the model, all through the clip
    bool stays_framed; // through a resize, until the user moves the camera
} Viewer;

// Shows the command's FILE, --clip and --camera. Says what is wrong when it fails. Call
// viewer_close either way.
ExitStatus viewer_open(Viewer *viewer, DioApp *app, const Settings *settings,
                       const Arguments *arguments);
void viewer_close(Viewer *viewer);

// Shows another file, or the same one as it is now, in which case the clip and the view stay. If
// the file is bad, the title and standard error say why, and the old one stays.
void viewer_replace(Viewer *viewer, const char *path);

// Whether the orbit looks at it, and not the map view.
static inline bool viewer_is_3d(const Viewer *viewer) {
    return viewer->model.id || (viewer->effect.id && viewer->effect_is_3d);
}

// For DIO_EVENT_ASSET_RELOADED: the model may have other clips and cameras now.
void viewer_follow_reload(Viewer *viewer);

void viewer_toggle_pause(Viewer *viewer);
void viewer_fit_window(Viewer *viewer);

// The next three are only for a model, and the rest for whatever is 3D.

// A clip that the model does not have is ignored.
void viewer_play(Viewer *viewer, int32_t clip);

// Steps through the rest pose and the clips, as a ring. `step` is 1 or -1.
void viewer_play_neighbour(Viewer *viewer, int32_t step);

// Steps through the orbit and the file's cameras, as a ring.
void viewer_next_camera(Viewer *viewer);

// Fits the model into the view, from the side that it is seen from now.
void viewer_frame(Viewer *viewer);

// The orbit, for the user to move. It goes on from the file's camera, if one is in use.
Orbit *viewer_take_orbit(Viewer *viewer);

#endif
