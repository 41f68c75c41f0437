// Keeping a model's meshes solid when it changes to another revision.
#ifndef DIORAMA_SCENE_SOLID_SWAP_H
#define DIORAMA_SCENE_SOLID_SWAP_H

#include "asset/counterparts.h"
#include "scene/model.h"
#include "scene/solid_meshes.h"

// What the game has done to a mesh's body since it was made.
typedef enum SolidEdit { SOLID_UNTOUCHED, SOLID_REMOVED, SOLID_HAS_OWN_RULES } SolidEdit;

typedef struct SolidSurvey {
    SolidOrder *orders; // that made any of it solid
    uint32_t order_count;
    SolidEdit *edits; // for each old node
} SolidSurvey;

// Before the swap; `known` may be NULL. False if there is no memory.
bool solid_swap_survey(Scene *scene, const Model *old, const SolidOrder *known, Arena *arena,
                       SolidSurvey *survey);

// After it, while the old revision lives. Even if it fails, no body is left with an old mesh.
bool solid_swap_follow(Scene *scene, const Model *fresh, const SolidSurvey *survey,
                       Counterparts nodes, DioError *error);

#endif
