#include "thumbnails.h"

#include "content.h"

#include <stdlib.h>
#include <string.h>

static void clear(Thumbnails *thumbnails, Thumbnail *thumbnail) {
    if (thumbnail->image.id) dio_asset_release(thumbnails->studio->assets, thumbnail->image);
    free(thumbnail->problem);
    thumbnail->image = (DioAsset){0};
    thumbnail->problem = NULL;
}

static void vacate(Thumbnails *thumbnails, Thumbnail *thumbnail) {
    clear(thumbnails, thumbnail);
    free(thumbnail->path);
    *thumbnail = (Thumbnail){0};
}

void thumbnails_release(Thumbnails *thumbnails) {
    for (int i = 0; i < MOST_THUMBNAILS; i++) vacate(thumbnails, &thumbnails->slots[i]);
}

void thumbnails_update(Thumbnails *thumbnails) {
    thumbnails->frame++;
    Painting painting;
    while (thumbnails->asked_count > 0 && painter_take(thumbnails->painter, &painting)) {
        Thumbnail *thumbnail = thumbnails->asked[0];
        thumbnails->asked_count--;
        for (int i = 0; i < thumbnails->asked_count; i++)
            thumbnails->asked[i] = thumbnails->asked[i + 1];
        clear(thumbnails, thumbnail);
        thumbnail->is_asked = false;
        if (painting.error.code == DIO_OK) {
            thumbnail->image = dio_image_create(thumbnails->studio->assets, PORTRAIT_SIDE,
                                                PORTRAIT_SIDE, painting.pixels, &painting.error);
        }
        if (!thumbnail->image.id) thumbnail->problem = strdup(painting.error.message);
    }
}

static bool has_looks(const DioProjectEntry *entry) {
    return entry->kind != DIO_ENTRY_CLIP && entry->kind != DIO_ENTRY_SOUND &&
           entry->kind != DIO_ENTRY_FONT;
}

// The entry's own, or else the one that can best be spared, if any can.
static Thumbnail *find_slot(Thumbnails *thumbnails, const char *path, bool *is_own) {
    Thumbnail *spare = NULL;
    for (Thumbnail *slot = thumbnails->slots; slot < thumbnails->slots + MOST_THUMBNAILS; slot++) {
        *is_own = slot->path && strcmp(slot->path, path) == 0;
        if (*is_own) return slot;
        bool is_in_use = slot->is_asked || (slot->path && slot->last_seen + 1 >= thumbnails->frame);
        if (!is_in_use && (!spare || slot->last_seen < spare->last_seen)) spare = slot;
    }
    return spare;
}

const Thumbnail *thumbnails_get(Thumbnails *thumbnails, const DioProjectEntry *entry) {
    bool is_own = false, can_ask = thumbnails->asked_count < MOST_ASKED;
    Thumbnail *thumbnail = has_looks(entry) ? find_slot(thumbnails, entry->path, &is_own) : NULL;
    if (!thumbnail || (!is_own && !can_ask)) return NULL;
    if (!is_own) {
        vacate(thumbnails, thumbnail);
        thumbnail->path = strdup(entry->path);
        if (!thumbnail->path) return NULL;
    }
    thumbnail->last_seen = thumbnails->frame;
    uint64_t version = content_version_of(thumbnails->studio->content, entry);
    if (thumbnail->version != version && !thumbnail->is_asked && can_ask &&
        painter_ask(thumbnails->painter, content_usable_path(entry))) {
        thumbnail->version = version;
        thumbnail->is_asked = true;
        thumbnails->asked[thumbnails->asked_count++] = thumbnail;
    }
    return thumbnail;
}
