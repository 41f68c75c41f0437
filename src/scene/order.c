#include "scene/order.h"

#include "scene/map_flatten.h"

#include <stdlib.h>
#include <string.h>

static const Stacking *stacking_of(const Scene *scene, uint32_t slot) {
    return &scene->details.items[slot].stacking;
}

static float y_of(const Scene *scene, uint32_t slot) { return scene->tree.locals[slot].position.y; }

static uint32_t drawn_parent(const Scene *scene, uint32_t slot) {
    uint32_t host = map_host_of(scene, slot);
    return host == NO_INDEX ? scene->tree.links[slot].parent : host;
}

static bool starts_a_space(const NodeDetails *node) {
    const Stacking *own = &node->stacking;
    return own->anchor != DIO_ANCHOR_NONE || own->has_parallax_origin || own->parallax.x != 1 ||
           own->parallax.y != 1 || node->camera != NO_INDEX;
}

// The space of a node that is in `outer`, and whose own say amounts to `inner`.
static Space nest(Space outer, Space inner) {
    return (Space){inner.anchor != DIO_ANCHOR_NONE ? inner.anchor : outer.anchor,
                   inner.camera != NO_INDEX ? inner.camera : outer.camera,
                   inner.origin != NO_INDEX ? inner.origin : outer.origin,
                   {outer.parallax.x * inner.parallax.x, outer.parallax.y * inner.parallax.y}};
}

static Space own_space(const Scene *scene, uint32_t slot) {
    const NodeDetails *node = &scene->details.items[slot];
    return (Space){(DioAnchor)node->stacking.anchor, node->camera != NO_INDEX ? slot : NO_INDEX,
                   node->stacking.has_parallax_origin ? slot : NO_INDEX, node->stacking.parallax};
}

Space order_space_of(const Scene *scene, uint32_t slot) {
    Space space = WORLD_SPACE;
    for (; slot != NO_INDEX; slot = drawn_parent(scene, slot)) {
        space = nest(own_space(scene, slot), space);
    }
    return space;
}

// The array of flats has room.
static bool append(Scene *scene, uint32_t index, uint32_t space) {
    Order *order = &scene->order;
    Flat *flat = &scene->flats.items[index];
    if (flat->is_3d && order->spaces.items[space].anchor == DIO_ANCHOR_NONE) return true;
    order->flats.items[order->flats.count++] = flat;
    if (order->runs.count > 0) {
        FlatRun *run = &order->runs.items[order->runs.count - 1];
        const Flat *first = order->flats.items[run->first];
        if (run->space == space && first->form == flat->form &&
            paints_are_equal(first->paint, flat->paint)) {
            run->count++;
            return true;
        }
    }
    return ARRAY_PUSH(order->runs, (FlatRun){order->flats.count - 1, 1, space});
}

// NULL if the node has none.
static SortedPlace *place_of(const Order *order, uint32_t slot) {
    uint32_t at = slot < order->place_of_slot.count ? order->place_of_slot.items[slot] : NO_INDEX;
    return at < order->places.count && order->places.items[at].slot == slot
               ? &order->places.items[at]
               : NULL;
}

static bool add_places(Scene *scene, const SortItem *sorted, uint32_t count) {
    Order *order = &scene->order;
    uint32_t unlisted = scene->details.count - order->place_of_slot.count;
    if (!ARRAY_RESERVE(order->places, count) || !ARRAY_RESERVE(order->place_of_slot, unlisted))
        return false;
    memset(order->place_of_slot.items + order->place_of_slot.count, 0, unlisted * sizeof(uint32_t));
    order->place_of_slot.count += unlisted;
    for (uint32_t i = 0, group = 0; i < count; i++) {
        uint32_t slot = order->children.items[sorted[i].value], at = order->places.count++;
        if (i == 0 || sorted[i - 1].key != sorted[i].key) group = at;
        order->places.items[at] =
            (SortedPlace){slot, sorted[i].value, y_of(scene, slot), group, .run = NO_INDEX};
        order->place_of_slot.items[slot] = at;
    }
    return true;
}

// Leaves the children's places among their siblings in `sorting`, from back to front.
static bool sort_children(Scene *scene, bool by_y) {
    Order *order = &scene->order;
    const uint32_t *children = order->children.items, count = order->children.count;
    if (!ARRAY_RESERVE(order->sorting, (size_t)count * 2)) return false;
    SortItem *items = order->sorting.items;
    for (uint32_t i = 0; i < count; i++) {
        // Adding 0 makes the two zeros one.
        items[i] = (SortItem){by_y ? sort_key_of_float(y_of(scene, children[i]) + 0.0f) : 0, i};
    }
    if (by_y) sort_items(items, items + count, count);
    bool is_sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        items[i].key = (uint32_t)stacking_of(scene, children[items[i].value])->z_order ^ 1U << 31;
        is_sorted &= i == 0 || items[i - 1].key <= items[i].key;
    }
    if (!is_sorted) sort_items(items, items + count, count);
    return !by_y || add_places(scene, items, count);
}

// The objects of a flattened map that may be drawn with this node.
static uint32_t guest_count(const NodeDetails *node) {
    const MapNode *part = node->map_node;
    return part && part->layer && part->map->is_flattened ? part->layer->object_count : 0;
}

static bool list_if_drawn_with(Scene *scene, uint32_t slot, uint32_t parent) {
    return slot == NO_INDEX || !(scene->tree.flags[slot] & NODE_HOLDS_FLAT) ||
           drawn_parent(scene, slot) != parent || ARRAY_PUSH(scene->order.children, slot);
}

static bool list_children(Scene *scene, uint32_t slot) {
    const NodeTree *tree = &scene->tree;
    const NodeDetails *node = &scene->details.items[slot];
    scene->order.children.count = 0;
    for (uint32_t i = 0; i < guest_count(node); i++) {
        const MapNode *layer = node->map_node;
        uint32_t guest = tree_slot(tree, layer->map->objects[layer->layer->first_object + i].node);
        if (map_host_of(scene, guest) == slot && !list_if_drawn_with(scene, guest, slot))
            return false;
    }
    for (uint32_t child = tree->links[slot].first_child; child != NO_INDEX;
         child = tree->links[child].next_sibling) {
        if (!list_if_drawn_with(scene, child, slot)) return false;
    }
    return true;
}

// Stacks the node among its children, the frontmost first.
static bool open_node(Scene *scene, OrderVisit visit) {
    Order *order = &scene->order;
    if (!list_children(scene, visit.slot)) return false;
    if (!sort_children(scene, stacking_of(scene, visit.slot)->sorts_by_y) ||
        !ARRAY_RESERVE(order->stack, (size_t)order->children.count + 1)) {
        return false;
    }
    const SortItem *sorted = order->sorting.items;
    OrderVisit *top = order->stack.items + order->stack.count;
    uint32_t left = order->children.count;
    for (; left > 0 && sorted[left - 1].key >= 1U << 31; left--) {
        *top++ = (OrderVisit){order->children.items[sorted[left - 1].value], visit.space, false};
    }
    *top++ = (OrderVisit){visit.slot, visit.space, true};
    for (; left > 0; left--) {
        *top++ = (OrderVisit){order->children.items[sorted[left - 1].value], visit.space, false};
    }
    order->stack.count += order->children.count + 1;
    return true;
}

static bool append_node(Scene *scene, OrderVisit visit, uint32_t flat) {
    Order *order = &scene->order;
    uint32_t at = order->flats.count;
    if (!append(scene, flat, visit.space)) return false;
    SortedPlace *place = visit.is_opened ? NULL : place_of(order, visit.slot);
    if (place && order->flats.count > at) {
        place->flat = at;
        place->run = order->runs.count - 1;
    }
    return true;
}

static bool rebuild(Scene *scene) {
    Order *order = &scene->order;
    if (!ARRAY_RESERVE(order->flats, scene->flats.count) ||
        !ARRAY_PUSH(order->spaces, WORLD_SPACE) ||
        !ARRAY_PUSH(order->stack, (OrderVisit){.slot = WORLD_SLOT})) {
        return false;
    }
    while (order->stack.count > 0) {
        OrderVisit visit = order->stack.items[--order->stack.count];
        const NodeDetails *node = &scene->details.items[visit.slot];
        if (!visit.is_opened && starts_a_space(node)) {
            Space space = nest(order->spaces.items[visit.space], own_space(scene, visit.slot));
            visit.space = order->spaces.count;
            if (!ARRAY_PUSH(order->spaces, space)) return false;
        }
        if (!visit.is_opened &&
            ((scene->tree.flags[visit.slot] & NODE_HAS_CHILDREN) || guest_count(node) > 0)) {
            if (!open_node(scene, visit)) return false;
        } else if (node->flat != NO_INDEX && !append_node(scene, visit, node->flat)) {
            return false;
        }
    }
    return true;
}

// The place behind (-1) or in front (1), if it is of the same group.
static SortedPlace *neighbour(const Order *order, SortedPlace *place, int side) {
    uint32_t at = (uint32_t)(place - order->places.items) + (uint32_t)side;
    return at < order->places.count && place[side].group == place->group ? place + side : NULL;
}

static bool comes_first(float y, const SortedPlace *place, float other_y,
                        const SortedPlace *other) {
    return y != other_y ? y < other_y : place->birth < other->birth;
}

// Nodes that move together pass nobody, though one at a time they would.
static bool any_has_passed(const Scene *scene) {
    for (uint32_t i = 0; i < scene->tree.stale_count; i++) {
        SortedPlace *place = place_of(&scene->order, scene->tree.stale[i]);
        if (!place) continue;
        for (int side = -1; side <= 1; side += 2) {
            const SortedPlace *other = neighbour(&scene->order, place, side);
            if (other && comes_first(y_of(scene, other->slot), other, y_of(scene, place->slot),
                                     place) == (side > 0))
                return true;
        }
    }
    return false;
}

// False unless they are two flats of one run, which is then the same run.
static bool change_places(Order *order, SortedPlace *a, SortedPlace *b) {
    if (a->run == NO_INDEX || a->run != b->run) return false;
    Flat *flat = order->flats.items[a->flat];
    order->flats.items[a->flat] = order->flats.items[b->flat];
    order->flats.items[b->flat] = flat;
    SortedPlace was = *a;
    *a = (SortedPlace){b->slot, b->birth, b->y, a->group, a->flat, a->run};
    *b = (SortedPlace){was.slot, was.birth, was.y, b->group, b->flat, b->run};
    order->place_of_slot.items[a->slot] = (uint32_t)(a - order->places.items);
    order->place_of_slot.items[b->slot] = (uint32_t)(b - order->places.items);
    return true;
}

static bool move_into_place(Order *order, SortedPlace *place, uint32_t *changes_left) {
    for (int side = -1; side <= 1; side += 2) {
        for (SortedPlace *other; (other = neighbour(order, place, side)) &&
                                 comes_first(other->y, other, place->y, place) == (side > 0);
             place = other) {
            if ((*changes_left)-- == 0 || !change_places(order, place, other)) return false;
        }
    }
    return true;
}

void order_follow_moves(Scene *scene) {
    Order *order = &scene->order;
    const NodeTree *tree = &scene->tree;
    if (order->places.count == 0 || order->is_stale || tree->flats_rearranged) return;
    bool must_sort = any_has_passed(scene);
    uint32_t changes_left = order->places.count; // past that, starting again is as quick
    for (uint32_t i = 0; i < tree->stale_count && !order->is_stale; i++) {
        SortedPlace *place = place_of(order, tree->stale[i]);
        if (!place) continue;
        place->y = y_of(scene, place->slot);
        order->is_stale = must_sort && !move_into_place(order, place, &changes_left);
    }
}

static void empty(Order *order) {
    order->flats.count = order->runs.count = order->spaces.count = 0;
    order->places.count = order->stack.count = 0;
}

bool order_settle(Scene *scene) {
    Order *order = &scene->order;
    bool is_stale = order->is_stale || scene->tree.flats_rearranged;
    order->is_stale = scene->tree.flats_rearranged = false;
    if (!is_stale) return true;
    empty(order);
    if (scene->flats.count == 0 || rebuild(scene)) return true;
    empty(order);
    order->is_stale = true;
    return false;
}

void order_release(Order *order) {
    free(order->flats.items);
    free(order->runs.items);
    free(order->spaces.items);
    free(order->places.items);
    free(order->place_of_slot.items);
    free(order->stack.items);
    free(order->children.items);
    free(order->sorting.items);
}

static uint32_t depth_of(const Scene *scene, uint32_t slot) {
    uint32_t depth = 0;
    for (; slot != WORLD_SLOT; slot = drawn_parent(scene, slot)) depth++;
    return depth;
}

static bool is_in_front_of_sibling(const Scene *scene, uint32_t slot, uint32_t other) {
    const NodeLinks *links = scene->tree.links;
    int32_t z = stacking_of(scene, slot)->z_order, other_z = stacking_of(scene, other)->z_order;
    if (z != other_z) return z > other_z;
    if (stacking_of(scene, drawn_parent(scene, slot))->sorts_by_y &&
        y_of(scene, slot) != y_of(scene, other))
        return y_of(scene, slot) > y_of(scene, other);
    // A layer's guests come first, in the file's order.
    bool is_guest = map_host_of(scene, slot) != NO_INDEX;
    if (map_host_of(scene, other) != NO_INDEX)
        return !is_guest || map_node_at(scene, slot) > map_node_at(scene, other);
    while (other != NO_INDEX && other != slot) other = links[other].next_sibling;
    return other == slot;
}

bool order_is_in_front(const Scene *scene, uint32_t slot, uint32_t other) {
    if (slot == other) return false;
    uint32_t depth = depth_of(scene, slot), other_depth = depth_of(scene, other);
    for (; depth > other_depth; depth--, slot = drawn_parent(scene, slot)) {
        if (drawn_parent(scene, slot) == other) return stacking_of(scene, slot)->z_order >= 0;
    }
    for (; other_depth > depth; other_depth--, other = drawn_parent(scene, other)) {
        if (drawn_parent(scene, other) == slot) return stacking_of(scene, other)->z_order < 0;
    }
    while (drawn_parent(scene, slot) != drawn_parent(scene, other)) {
        slot = drawn_parent(scene, slot);
        other = drawn_parent(scene, other);
    }
    return is_in_front_of_sibling(scene, slot, other);
}
