#include "game/input/state.h"

#include "core/options.h"
#include "scene/lifetime.h"

#include <stdlib.h>
#include <string.h>

#define FARTHEST 1e12f

enum { MOUSE = 0, CONTACTS = 1 + DIO_MAX_FINGERS };

// What a region has been told, and not what is so: one that was paused or covered meanwhile then
// gets the LEAVE and UP that it is owed.
typedef struct Region {
    RosterItem item;
    DioNode node;
    DioRegionCallback callback;
    void *user;
    RegionShape shape;
    bool pass_through;
    bool is_hit; // by the contact in hand
    bool entered[CONTACTS];
    uint8_t buttons_down[CONTACTS]; // a bit for each DioButton
} Region;

// The mouse or a finger, in this step.
typedef struct Contact {
    int32_t finger;
    DioVec2 screen;
    bool present;
    uint8_t down, pressed, released; // a bit for each DioButton
} Contact;

static const char *const shape_names[] = {"drawn", "box", "sphere", NULL};

static const DioField region_fields[] = {
    FIELD(DioRegionOptions, shape, ENUM, "drawn", .choices = shape_names,
          .help = "What is drawn at and under the node, or a box or a sphere."),
    FIELD(DioRegionOptions, center, VEC3, "0,0,0", .min = -FARTHEST, .max = FARTHEST,
          .help = "The centre of a box or sphere, in the node's space."),
    FIELD(DioRegionOptions, size, VEC3, "1,1,1", .max = FARTHEST,
          .help = "The size of a box, in the node's space."),
    FIELD(DioRegionOptions, radius, FLOAT, "0.5", .max = FARTHEST,
          .help = "Of a sphere, in the node's space."),
    FIELD(DioRegionOptions, pass_through, BOOL, "off",
          .help = "Regions behind it get the pointer too, after it."),
    FIELD(DioRegionOptions, persistent, BOOL, "off", .help = PERSISTENT_HELP),
    FIELD(DioRegionOptions, runs_when_paused, BOOL, "off",
          .help = "Takes the pointer during a pause, though never under a pushed stage."),
};
static const DioFieldTable region_table =
    FIELD_TABLE(DioRegionOptions, dio_region_options, region_fields);

void dio_region_options_init(DioRegionOptions *options, size_t size) {
    options_init(&region_table, options, size);
}

void regions_init(Regions *regions) {
    roster_init(&regions->roster, HANDLE_REGION, sizeof(Region), NULL);
}

void regions_release(Regions *regions) {
    roster_release(&regions->roster);
    deformer_release(&regions->picker.deformer);
    free(regions->hits.items);
    free(regions->events.items);
}

void input_release_owner(DioApp *app, uint32_t owner) {
    roster_end_owner(&app->input->regions.roster, owner);
}

static Region *add_region(DioApp *app, DioNode node, const DioRegionOptions *checked) {
    Regions *regions = &app->input->regions;
    regions->hits.count = 0;
    if (!ARRAY_RESERVE(regions->hits, (size_t)regions->roster.count + 1)) return NULL;
    Region *region = roster_add(&regions->roster,
                                scope_here(app, checked->persistent, checked->runs_when_paused));
    if (!region) return NULL;
    region->node = node;
    region->pass_through = checked->pass_through;
    region->shape = (RegionShape){checked->shape, checked->center, vec3_scale(checked->size, 0.5f),
                                  checked->radius};
    return region;
}

DioRegion dio_region_create(DioApp *app, DioNode node, DioRegionCallback callback, void *user,
                            const DioRegionOptions *options, DioError *error) {
    DioError failure;
    DioRegionOptions checked;
    if (app_require_slot(app, node, __func__, &failure) != NO_INDEX &&
        (callback || error_set(&failure, DIO_ERROR_ARGUMENT, "%s: callback is NULL", __func__)) &&
        options_read(&region_table, options, &checked, &failure)) {
        Region *region = add_region(app, node, &checked);
        if (region) {
            region->callback = callback;
            region->user = user;
            return (DioRegion){roster_handle(&app->input->regions.roster, region)};
        }
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return (DioRegion){0};
}

// NULL if it or its node has gone.
static Region *find_region(const DioApp *app, DioRegion handle) {
    Region *region = app ? roster_find(&app->input->regions.roster, handle.id) : NULL;
    return region && lifetime_is_alive(&app->scene, app_slot(app, region->node)) ? region : NULL;
}

void dio_region_destroy(DioApp *app, DioRegion region) {
    if (app) roster_end(&app->input->regions.roster, find_region(app, region));
}

bool dio_region_is_valid(const DioApp *app, DioRegion region) {
    return find_region(app, region) != NULL;
}

static void add_button(Contact *contact, DioButton button, Switch state) {
    contact->down |= (uint8_t)(state.down << button);
    contact->pressed |= (uint8_t)(switch_pressed(state) << button);
    contact->released |= (uint8_t)(switch_released(state) << button);
}

// The finger that acts as the pointer counts as that finger here, and not as the mouse too.
static Contact contact_of(const DioApp *app, int32_t finger) {
    const Latch *latch = &app->input->latch;
    Contact contact = {.finger = finger};
    if (finger == MOUSE) {
        contact.screen = latch->pointer;
        contact.present = latch->pointer_is_mouse;
        for (DioButton button = DIO_BUTTON_LEFT; button <= DIO_BUTTON_FORWARD; button++) {
            add_button(&contact, button, latch->switches[control_of_button(button)]);
        }
    } else {
        contact.screen = latch->fingers[finger - 1];
        add_button(&contact, DIO_BUTTON_LEFT, latch->switches[control_of_finger(finger)]);
        contact.present = contact.down || contact.released;
    }
    if (latch->interrupted) contact.released = 0; // so that it is no click
    Screen screen = app_screen(app);
    contact.screen = screen_point(&screen, contact.screen);
    contact.present &= rect_contains((DioRect){0, 0, screen.size.x, screen.size.y}, contact.screen);
    return contact;
}

static bool is_listening(const DioApp *app, const Region *region) {
    return !roster_has_ended(region) && !scope_is_held(app, region->item.scope) &&
           !owner_is_covered(app, region->item.scope.owner);
}

// Of two that are level, the later made is in front.
static bool is_in_front(const Scene *scene, const RegionHit *later, const RegionHit *earlier) {
    if (later->tier != earlier->tier) return later->tier > earlier->tier;
    return later->is_2d ? !order_is_in_front(scene, earlier->slot, later->slot)
                        : later->distance <= earlier->distance;
}

static bool stops_pointer(const Regions *regions, const RegionHit *hit) {
    return !((const Region *)roster_at(&regions->roster, hit->place))->pass_through;
}

// Leaves no hit behind one that stops the pointer.
static void insert_hit(DioApp *app, RegionHit hit) {
    Regions *regions = &app->input->regions;
    RegionHit *hits = regions->hits.items;
    uint32_t at = regions->hits.count;
    while (at > 0 && is_in_front(&app->scene, &hit, &hits[at - 1])) at--;
    if (at > 0 && stops_pointer(regions, &hits[at - 1])) return;
    memmove(hits + at + 1, hits + at, (regions->hits.count++ - at) * sizeof *hits);
    hits[at] = hit;
    if (stops_pointer(regions, &hit)) regions->hits.count = at + 1;
}

static bool hits_2d(DioApp *app, const Region *region, const Shot *shot, bool floating,
                    DioVec2 screen, RegionHit *hit) {
    DioVec2 point;
    if (!pick_2d(&app->input->regions.picker, &app->scene, hit->slot, &region->shape, shot,
                 floating, screen, &point))
        return false;
    hit->point = (DioVec3){point.x, point.y, 0};
    hit->is_2d = true;
    return true;
}

static bool hits_3d(DioApp *app, const Region *region, const Shot *shot, DioVec2 screen,
                    RegionHit *hit) {
    Regions *regions = &app->input->regions;
    Sight sight;
    if (!sight_through(shot, screen, &sight)) return false;
    const RegionHit *last =
        regions->hits.count > 0 ? &regions->hits.items[regions->hits.count - 1] : NULL;
    if (last && last->tier == hit->tier && stops_pointer(regions, last))
        sight.length = last->distance;
    hit->distance = pick_distance(&regions->picker, &app->scene, hit->slot, &region->shape, &sight);
    hit->point = vec3_add(sight.ray.origin, vec3_scale(sight.ray.direction, hit->distance));
    return hit->distance < INFINITY;
}

// Through the shots from front to back, until one has an opaque background.
static bool find_hit(DioApp *app, const Region *region, DioVec2 screen, RegionHit *hit) {
    const Shots *shots = &app->shots;
    hit->tier = 2 * shots->list.count;
    if (hits_2d(app, region, &shots->floating, true, screen, hit)) return true;
    for (uint32_t i = shots->list.count; i-- > 0;) {
        const Shot *shot = &shots->list.items[i];
        if (shot->image || !rect_contains(shot->viewport, screen)) continue;
        hit->tier = 2 * i + 1;
        if (shot->camera != NO_INDEX && hits_2d(app, region, shot, true, screen, hit)) return true;
        hit->tier = 2 * i;
        if (shot_is_2d(shot) ? hits_2d(app, region, shot, false, screen, hit)
                             : hits_3d(app, region, shot, screen, hit)) {
            return true;
        }
        if (shot->options.background.a == 1) break;
    }
    return false;
}

static void find_hits(DioApp *app, DioVec2 screen) {
    Regions *regions = &app->input->regions;
    for (uint32_t place = 0; place < regions->roster.count; place++) {
        const Region *region = roster_at(&regions->roster, place);
        RegionHit hit = {.place = place, .slot = app_slot(app, region->node)};
        if (is_listening(app, region) && find_hit(app, region, screen, &hit)) insert_hit(app, hit);
    }
}

static void queue_event(Regions *regions, DioRegionEvent event, DioRegionEventType type,
                        DioButton button) {
    event.type = type;
    event.button = button;
    regions->lacked_memory |= !ARRAY_PUSH(regions->events, event);
}

static void tell_changes(Regions *regions, Region *region, const Contact *contact, DioVec3 point) {
    DioRegionEvent event = {.region = {roster_handle(&regions->roster, region)},
                            .node = region->node,
                            .finger = contact->finger,
                            .screen = contact->screen,
                            .point = point};
    bool *entered = &region->entered[contact->finger];
    uint8_t *down = &region->buttons_down[contact->finger];
    if (region->is_hit && !*entered) queue_event(regions, event, DIO_REGION_ENTER, DIO_BUTTON_NONE);
    for (DioButton button = DIO_BUTTON_LEFT; button <= DIO_BUTTON_FORWARD; button++) {
        uint8_t bit = (uint8_t)(1u << button);
        if ((*down & bit) && (!(contact->down & bit) || (contact->pressed & bit))) {
            *down ^= bit;
            queue_event(regions, event, DIO_REGION_UP, button);
            if (region->is_hit && (contact->released & bit)) {
                queue_event(regions, event, DIO_REGION_CLICK, button);
            }
        }
        if (region->is_hit && (contact->pressed & bit)) {
            *down |= bit;
            queue_event(regions, event, DIO_REGION_DOWN, button);
        }
    }
    if (!region->is_hit && *entered) queue_event(regions, event, DIO_REGION_LEAVE, DIO_BUTTON_NONE);
    *entered = region->is_hit;
}

// A 2D world may also be a backdrop, beneath a 3D camera.
static bool is_in_sight(const DioApp *app, const RegionHit *hit, DioVec2 screen) {
    for (uint32_t i = hit->tier / 2 + 1; i < app->shots.list.count; i++) {
        const Shot *shot = &app->shots.list.items[i];
        if (!shot->image && !shot_is_2d(shot) && rect_contains(shot->viewport, screen))
            return false;
    }
    return true;
}

// Those that it has left hear first, and then those that it is over, nearest first.
static void follow_contact(DioApp *app, const Contact *contact) {
    Regions *regions = &app->input->regions;
    regions->hits.count = 0;
    if (contact->present && sight_list_shots(app)) find_hits(app, contact->screen);
    for (uint32_t i = 0; i < regions->hits.count; i++) {
        ((Region *)roster_at(&regions->roster, regions->hits.items[i].place))->is_hit = true;
    }
    for (uint32_t place = 0; place < regions->roster.count; place++) {
        Region *region = roster_at(&regions->roster, place);
        bool is_owed = region->entered[contact->finger] || region->buttons_down[contact->finger];
        if (is_owed && !region->is_hit && is_listening(app, region)) {
            tell_changes(regions, region, contact, (DioVec3){0, 0, 0});
        }
    }
    for (uint32_t i = 0; i < regions->hits.count; i++) {
        RegionHit hit = regions->hits.items[i];
        Region *region = roster_at(&regions->roster, hit.place);
        tell_changes(regions, region, contact, hit.point);
        if (hit.is_2d && !region->pass_through && is_in_sight(app, &hit, contact->screen)) {
            regions->hud_is_hovered |= contact->finger == MOUSE;
            regions->hud_is_pressed |= contact->pressed != 0;
        }
        region->is_hit = false;
    }
}

static void end_orphans(DioApp *app) {
    Roster *roster = &app->input->regions.roster;
    uint32_t count = roster_begin_walk(roster);
    for (uint32_t place = 0; place < count; place++) {
        Region *region = roster_at(roster, place);
        if (app_slot(app, region->node) == NO_INDEX) roster_end(roster, region);
    }
    roster_end_walk(roster);
}

// All is worked out before any callback runs, so callbacks may change what they like.
void regions_step(DioApp *app) {
    Regions *regions = &app->input->regions;
    end_orphans(app);
    regions->hud_is_hovered = regions->hud_is_pressed = false;
    if (regions->roster.count == 0) return;
    regions->events.count = 0;
    regions->picker.posed = regions->picker.failed = regions->lacked_memory = false;
    for (int32_t finger = MOUSE; finger < CONTACTS; finger++) {
        Contact contact = contact_of(app, finger);
        follow_contact(app, &contact);
    }
    if (regions->lacked_memory || regions->picker.failed) {
        log_write(&app->assets->log, DIO_LOG_ERROR,
                  "out of memory, so a region missed the pointer");
    }
    for (uint32_t i = 0; i < regions->events.count && !app->destroyed; i++) {
        const DioRegionEvent *event = &regions->events.items[i];
        const Region *region = find_region(app, event->region);
        if (!region) continue;
        Caller caller = callback_begin(app, region->item.scope);
        region->callback(app, event, region->user);
        callback_end(app, caller);
    }
}
