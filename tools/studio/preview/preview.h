// The state of a document that shows an asset: any file that has no editor of its own.
#ifndef DIORAMA_STUDIO_PREVIEW_PREVIEW_H
#define DIORAMA_STUDIO_PREVIEW_PREVIEW_H

#include "overlays.h"
#include "playhead.h"
#include "subject.h"

typedef enum PreviewStage {
    PREVIEW_WAITING, // for the listing or an import
    PREVIEW_LOADING,
    PREVIEW_SHOWN,
    PREVIEW_FAILED, // see the document's fault
} PreviewStage;

typedef struct Preview {
    PreviewStage stage;
    uint64_t revision; // of the content, when the subject was last worked out
    Subject subject;
    int names_held; // of the preload's
    bool has_arrived, was_reloaded;
    DioSubscription reloads;

    DioAsset asset;    // borrowed from the name
    DioAssetType type; // DIO_ASSET_AUTO while nothing is shown
    DioNode node;      // that plays the clips
    DioNode still;     // an atlas's frames, side by side
    DioBounds box;     // at rest
    float radius;      // of that, when the view was last fitted to it
    Counts counts;
    Overlays overlays;

    bool has_started; // its first clip and viewpoint are chosen
    bool is_clip_users;
    char clip[256]; // "" for none
    Playhead playhead;
    float posed_time; // NaN if the node must be posed again
    char sample[256]; // of a font

    DioImportSettings settings; // of a source
    DioError settings_fault;    // its code is DIO_OK if they could be read
    char text[1024];
} Preview;

static inline Preview *preview_of(const Document *document) { return (Preview *)document->state; }

static inline bool preview_shows(const Document *document, DioAssetType type) {
    return preview_of(document)->type == type;
}

// NULL is the rest pose, or an atlas's frames. One that the user asked for starts to play.
void preview_choose_clip(Document *document, const char *name, bool is_users);

void preview_frame(Document *document);

// With the clip that is shown, if the user chose that.
void preview_make_swarm(Document *document);

bool preview_has_sound(const Document *document);
void preview_toggle_sound(Document *document);

#endif
