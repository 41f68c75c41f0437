// What the parts of the atlas reader share. Each is false once the document has failed.
#ifndef DIORAMA_IMPORT_ATLAS_READER_H
#define DIORAMA_IMPORT_ATLAS_READER_H

#include "asset/sheet.h"
#include "core/files.h"
#include "core/json.h"
#include "core/notes.h"
#include "import/budget.h"

typedef struct AtlasReader {
    Files files;
    const char *path;
    Json root, meta;
    Arena *keep;   // the asset's
    Arena scratch; // goes when the load ends
    Notes notes;
    Budget budget;
    Sheet *sheet;

    Image *pages; // with room for a normal map for each, after them all
    uint32_t *normal_maps, image_count;

    SheetFrame *frames;    // the sheet's, with room for those that slices make
    uint32_t listed_count; // of them that the file lists as frames; they come first

    SheetClip *clips; // the sheet's
    KeyTable clip_names;
    uint32_t clip_frames; // in all of them together
} AtlasReader;

static inline bool atlas_ok(const AtlasReader *reader) { return !reader->root.document->failed; }

// Fails the document if `memory` is NULL.
void *atlas_checked(AtlasReader *reader, void *memory);

#define ATLAS_NEW(reader, arena, Type, count)                                                      \
    ((Type *)atlas_checked(reader, ARENA_NEW(arena, Type, count)))

// A copy that lasts as long as the asset; "" if there is no memory.
const char *atlas_keep_text(AtlasReader *reader, JsonText text);

// The items of an array, or the members of an object.
uint32_t atlas_count(Json list);

// A note that starts with the value's place.
void atlas_note(AtlasReader *reader, Json value, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

uint16_t atlas_pixels(Json value);

// From {"x", "y", "w", "h"}.
PixelRect atlas_rect(Json object);

// From the middle of nine slices, which must lie within `cut`.
Borders atlas_borders_around(Json middle, const Cut *cut);

// `about` holds the image's name. False in `found` if a placeholder stands in for it.
bool atlas_read_page(AtlasReader *reader, Json about, uint32_t page, bool *found);

bool atlas_read_frames(AtlasReader *reader, Json list, uint32_t page, bool page_was_found);

// How many frames atlas_read_slices may add.
size_t atlas_count_slices(const AtlasReader *reader);
bool atlas_read_slices(AtlasReader *reader);

// These come last. The first reads the clips that the file names, and makes them from numbered
// frames with the second if it names none.
bool atlas_read_clips(AtlasReader *reader);
bool atlas_make_numbered_clips(AtlasReader *reader);

// Room for a clip's frames, which the caller fills; NULL on failure.
int32_t *atlas_begin_clip(AtlasReader *reader, Json place, uint64_t count);

// Times the frames and adds the clip, for which `clips` has room.
bool atlas_end_clip(AtlasReader *reader, JsonText name, const int32_t *frames, uint32_t count,
                    bool last_takes_no_time);

#endif
