#include "scene/find.h"

#include "asset/scale_node.h"
#include "scene/model.h"

#include <string.h>

typedef struct Name {
    const char *text;
    size_t length;
} Name;

// A scene node; or, with a model, one of its prefab nodes that has none.
typedef struct Match {
    uint32_t index;
    Model *model;
} Match;

static const Match no_match = {NO_INDEX, NULL};

static bool is_called(const char *name, Name wanted) {
    return strncmp(name, wanted.text, wanted.length) == 0 && name[wanted.length] == '\0';
}

// Looks through the branches under a prefab node (NO_INDEX for the root) that have no scene nodes.
static Match find_unmade(Model *model, uint32_t parent, Name name, bool at_any_depth) {
    const Prefab *prefab = model->revision->prefab;
    uint32_t end = parent == NO_INDEX ? prefab->node_count : prefab->nodes[parent].subtree_end;
    for (uint32_t i = parent == NO_INDEX ? 0 : parent + 1; i < end;) {
        bool unmade = model->nodes[i].id == 0;
        if (unmade && is_called(prefab->nodes[i].name, name)) return (Match){i, model};
        i = unmade && at_any_depth ? i + 1 : prefab->nodes[i].subtree_end;
    }
    return no_match;
}

static Match find_unmade_under(const Scene *scene, uint32_t slot, Name name, bool at_any_depth) {
    const NodeDetails *details = &scene->details.items[slot];
    if (!details->model || details->model->pose.rig->skeleton_count == 0) return no_match;
    if (details->prefab_node == NO_INDEX && !model_at(scene, slot)) return no_match;
    return find_unmade(details->model, details->prefab_node, name, at_any_depth);
}

// NULL unless the match is one of a file's nodes.
static const Model *model_of(const Scene *scene, Match match) {
    if (match.model) return match.model;
    const NodeDetails *details = &scene->details.items[match.index];
    return details->prefab_node == NO_INDEX ? NULL : details->model;
}

static uint32_t place_in_file(const Scene *scene, Match match) {
    return match.model ? match.index : scene->details.items[match.index].prefab_node;
}

// Of one model's nodes, the one that comes first in the file wins, whether or not it has been made.
// So a search gives the same answer whatever was searched for before.
static bool comes_before(const Scene *scene, Match a, Match b) {
    if (b.index == NO_INDEX) return true;
    const Model *model = model_of(scene, a);
    return model && model == model_of(scene, b) &&
           place_in_file(scene, a) < place_in_file(scene, b);
}

static Match earlier_of(const Scene *scene, Match best, Match other) {
    return other.index != NO_INDEX && comes_before(scene, other, best) ? other : best;
}

static Match find_descendant(const Scene *scene, uint32_t root, Name name) {
    Match best = no_match;
    const Model *searching = NULL; // only the best match's own model can hold a better one
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        if (searching && scene->details.items[slot].model != searching) continue;
        if (slot != root && is_called(scene->details.items[slot].name, name)) {
            best = earlier_of(scene, best, (Match){slot, NULL});
        }
        best = earlier_of(scene, best, find_unmade_under(scene, slot, name, true));
        if (best.index == NO_INDEX) continue;
        searching = model_of(scene, best);
        if (!searching || searching->pose.rig->skeleton_count == 0) break;
    }
    return best;
}

static Match find_child(const Scene *scene, Match parent, Name name) {
    if (parent.model) return find_unmade(parent.model, parent.index, name, false);
    const NodeLinks *links = scene->tree.links;
    Match best = find_unmade_under(scene, parent.index, name, false);
    for (uint32_t slot = links[parent.index].first_child; slot != NO_INDEX;
         slot = links[slot].next_sibling) {
        if (is_called(scene->details.items[slot].name, name)) {
            best = earlier_of(scene, best, (Match){slot, NULL});
        }
    }
    return best;
}

// A path means the same whatever a model's import scale.
static Match find_step(const Scene *scene, Match parent, Name name) {
    Match child = find_child(scene, parent, name);
    const Model *model = parent.model ? NULL : model_at(scene, parent.index);
    if (child.index != NO_INDEX || !model || scale_node_of(model->revision->prefab) != 0)
        return child;
    uint32_t scaled = tree_slot(&scene->tree, model->nodes[0]);
    return scaled == NO_INDEX ? no_match : find_child(scene, (Match){scaled, NULL}, name);
}

static Match follow_path(const Scene *scene, uint32_t root, const char *path) {
    Match at = {root, NULL};
    for (;;) {
        Name step = {path, strcspn(path, "/")};
        at = find_step(scene, at, step);
        if (at.index == NO_INDEX || path[step.length] == '\0') return at;
        path += step.length + 1;
    }
}

bool scene_find(Scene *scene, uint32_t root, const char *name_or_path, uint32_t *slot) {
    Match match = find_descendant(scene, root, (Name){name_or_path, strlen(name_or_path)});
    if (match.index == NO_INDEX && strchr(name_or_path, '/')) {
        match = follow_path(scene, root, name_or_path);
    }
    *slot = match.model ? model_make_node(scene, match.model, match.index) : match.index;
    return !match.model || *slot != NO_INDEX;
}
