#include "game/contacts.h"

#include "scene/bodies3d_contacts.h"
#include "scene/bodies_contacts.h"
#include "scene/lifetime.h"

// The 2D bodies, or the 3D ones.
typedef struct Audience {
    const void *bodies;
    ContactBook *book;
    StandingOf standing_of;
    void (*call)(DioApp *app, const Contact *contact, DioNode node);
} Audience;

static void call_2d(DioApp *app, const Contact *contact, DioNode node) {
    const Body *listener = &app->scene.bodies->all.items[contact->listener.index];
    listener->callback(app, &(DioContact2d){contact->touching, node, contact->hit.in_2d},
                       listener->user);
}

static void call_3d(DioApp *app, const Contact *contact, DioNode node) {
    const Body3d *listener = &app->scene.bodies_3d->all.items[contact->listener.index];
    listener->callback(app, &(DioContact3d){contact->touching, node, contact->hit.in_3d},
                       listener->user);
}

// A body that is paused keeps what it is owed until it runs again.
static void tell(DioApp *app, const Audience *audience, Contact *contact) {
    Scene *scene = &app->scene;
    Standing listener = audience->standing_of(audience->bodies, contact->listener);
    uint32_t slot = listener.slot,
             other = audience->standing_of(audience->bodies, contact->other).slot;
    if (!listener.listens || !lifetime_is_alive(scene, slot) || lifetime_is_held(scene, slot) ||
        (contact->touching && !(other != NO_INDEX && lifetime_is_alive(scene, other)))) {
        return;
    }
    contact->told = contact->touching;
    Caller caller =
        callback_begin(app, (Scope){.owner = scene->details.items[slot].owner,
                                    .persistent = scene->tree.flags[slot] & NODE_PERSISTENT});
    audience->call(app, contact, tree_node(&scene->tree, slot));
    callback_end(app, caller);
}

// No callback can change the list itself: only a step does, and steps do not nest.
static void tell_all(DioApp *app, const Audience *audience, bool began) {
    const Contacts *contacts = &audience->book->all;
    for (uint32_t i = 0; i < contacts->count && !app->destroyed; i++) {
        Contact *contact = &contacts->items[i];
        if (contact->touching == began && contact->told != began) tell(app, audience, contact);
    }
}

static void announce(DioApp *app, const Audience *audience, bool refreshed) {
    bool is_put_off = !refreshed || audience->book->out_of_memory;
    audience->book->out_of_memory = false;
    if (is_put_off)
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s", "contacts are put off: out of memory");
    if (!audience->book->unsettled) return;
    tell_all(app, audience, false);
    tell_all(app, audience, true);
}

void contacts_step(DioApp *app) {
    Bodies *bodies = app->scene.bodies;
    if (!bodies) return;
    bool refreshed = bodies_refresh(&app->scene);
    bodies_update_contacts(&app->scene);
    announce(app, &(Audience){bodies, &bodies->contacts, bodies_standing, call_2d}, refreshed);
}

void contacts3d_step(DioApp *app) {
    Bodies3d *bodies = app->scene.bodies_3d;
    if (!bodies || app->destroyed) return;
    bool refreshed = bodies3d_refresh(&app->scene);
    bodies3d_update_contacts(&app->scene);
    announce(app, &(Audience){bodies, &bodies->contacts, bodies3d_standing, call_3d}, refreshed);
}
