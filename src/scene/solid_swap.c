#include "scene/solid_swap.h"

#include "core/error.h"

// NULL if the node is gone, or has no such body.
static Body3d *mesh_body_at(const Scene *scene, uint32_t slot) {
    return slot == NO_INDEX || solid_meshes_has_own_shape(scene, slot) ? NULL
                                                                       : body3d_at(scene, slot);
}

// The nearest that reaches the node, or NULL.
static const SolidOrder *order_for(const Scene *scene, const SolidSurvey *survey, uint32_t slot) {
    for (; slot != NO_INDEX; slot = scene->tree.links[slot].parent) {
        for (uint32_t i = 0; i < survey->order_count; i++) {
            if (tree_slot(&scene->tree, survey->orders[i].root) == slot) return &survey->orders[i];
        }
        if (solid_meshes_has_own_shape(scene, slot)) break;
    }
    return NULL;
}

static void note_order(SolidSurvey *survey, const SolidOrder *order) {
    for (uint32_t i = 0; i < survey->order_count; i++) {
        if (survey->orders[i].root.id == order->root.id) return;
    }
    survey->orders[survey->order_count++] = *order;
}

static SolidEdit edit_of(const Scene *scene, const SolidSurvey *survey, uint32_t slot) {
    if (slot == NO_INDEX || solid_meshes_has_own_shape(scene, slot)) return SOLID_UNTOUCHED;
    const Body3d *body = body3d_at(scene, slot);
    const SolidOrder *order = body ? &body->order : order_for(scene, survey, slot);
    BodyRules rules;
    if (!order || !solid_meshes_covers(scene, slot, *order, &rules)) return SOLID_UNTOUCHED;
    if (!body) return SOLID_REMOVED;
    return body_rules_are_equal(body->rules, rules) ? SOLID_UNTOUCHED : SOLID_HAS_OWN_RULES;
}

bool solid_swap_survey(Scene *scene, const Model *old, const SolidOrder *known, Arena *arena,
                       SolidSurvey *survey) {
    if (!scene->bodies_3d || old->instances) return true;
    uint32_t count = old->revision->prefab->node_count;
    survey->orders = ARENA_NEW(arena, SolidOrder, (size_t)count + 1);
    survey->edits = ARENA_NEW(arena, SolidEdit, count);
    if (!survey->orders || !survey->edits) return false;
    if (known) note_order(survey, known);
    for (uint32_t i = 0; i < count; i++) {
        const Body3d *body = mesh_body_at(scene, tree_slot(&scene->tree, old->nodes[i]));
        if (body) note_order(survey, &body->order);
    }
    for (uint32_t i = 0; survey->order_count > 0 && i < count; i++)
        survey->edits[i] = edit_of(scene, survey, tree_slot(&scene->tree, old->nodes[i]));
    return true;
}

// The next refresh fills it.
static void empty_set(Scene *scene, Body3d *body) {
    Form3d *form = &body3d_collider(scene->bodies_3d, body)->form;
    mesh_group_release(&form->meshes);
    form->box = BOUNDS_EMPTY;
    body->set_changes--;
    body3d_place(scene, body);
}

static bool follow_node(Scene *scene, const SolidSurvey *survey, uint32_t slot, SolidEdit edit,
                        DioError *error) {
    const Body3d *body = body3d_at(scene, slot);
    const SolidOrder *order = body ? &body->order : order_for(scene, survey, slot);
    if (!order) return true;
    BodyRules own = body ? body->rules : order->rules, of_file;
    bool is_covered = solid_meshes_covers(scene, slot, *order, &of_file);
    bool is_solid =
        is_covered && solid_meshes_attach_one(scene, slot, *order, &(SolidTally){0}, error);
    if (!is_solid && body3d_at(scene, slot)) bodies3d_lose_node(scene, slot);
    if (is_solid && edit == SOLID_HAS_OWN_RULES)
        body3d_set_rules(scene->bodies_3d, body3d_at(scene, slot), own);
    return is_solid || !is_covered;
}

bool solid_swap_follow(Scene *scene, const Model *fresh, const SolidSurvey *survey,
                       Counterparts nodes, DioError *error) {
    Body3d *of_root = mesh_body_at(scene, tree_slot(&scene->tree, fresh->root));
    if (of_root && of_root->is_set) empty_set(scene, of_root);
    bool sound = true;
    for (uint32_t i = 0; survey->order_count > 0 && i < fresh->revision->prefab->node_count; i++) {
        uint32_t slot = tree_slot(&scene->tree, fresh->nodes[i]), old = nodes.of_new[i];
        SolidEdit edit = old == NO_INDEX ? SOLID_UNTOUCHED : survey->edits[old];
        if (slot != NO_INDEX && edit != SOLID_REMOVED && !solid_meshes_has_own_shape(scene, slot))
            sound &= follow_node(scene, survey, slot, edit, error);
    }
    return sound;
}
