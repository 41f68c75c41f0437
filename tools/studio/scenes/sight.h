// What the view shows of a scene besides its meshes, and what is under the pointer there.
#ifndef DIORAMA_STUDIO_SCENES_SIGHT_H
#define DIORAMA_STUDIO_SCENES_SIGHT_H

#include "../space.h"

#include <diorama/scene_file.h>

typedef struct SceneEditor SceneEditor;

// An item that has no meshes of its own to be seen and picked by.
typedef struct Marker {
    DioId item;
    DioSceneItemKind kind; // a model is one whose file did not load
    DioNode node;
} Marker;

typedef struct Sight {
    Marker *markers;
    int marker_count, marker_capacity;
    bool has_box, has_motion;
    DioBounds box;  // around the selection, in its own space
    DioId eye_item; // the camera that is looked through, or null
    const char *eye_target;
} Sight;

void sight_release(Sight *sight);

// After the nodes have changed.
void sight_survey(SceneEditor *editor);
void sight_measure_selection(SceneEditor *editor);
void sight_update(SceneEditor *editor);

// In the world: corner i is at the greater X, Y or Z if it has bit 1, 2 or 4.
bool sight_selection_box(const SceneEditor *editor, DioVec3 corners[8]);

// The lines of a selected camera's view or a light's reach, two points each. Gives their count.
enum { MOST_GUIDE_POINTS = 200 };
int sight_selection_guides(SceneEditor *editor, DioVec3 points[MOST_GUIDE_POINTS]);

// The nearest within `radius` pixels, or NULL.
const Marker *sight_marker_at(const SceneEditor *editor, DioVec2 pixel, float radius);

// Selects the item that is under the pixel, or nothing; or the very node inside it.
void sight_pick(SceneEditor *editor, DioVec2 pixel, float marker_radius, bool wants_part);

// On the mesh under the pixel, or the ground; against the sky, as far away as the view's target.
DioVec3 sight_landing(const SceneEditor *editor, DioVec2 pixel);

void sight_frame_all(SceneEditor *editor);
void sight_frame_selection(SceneEditor *editor);

// An empty scene has no size, so its first item may be far too large or small for the view.
void sight_suit_first_item(SceneEditor *editor);

// With the null id, the view is its own again.
void sight_look_through(SceneEditor *editor, DioId item, const char *target);
bool sight_is_looking_through(const SceneEditor *editor);

#endif
