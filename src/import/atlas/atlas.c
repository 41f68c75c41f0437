#include "import/atlas/atlas.h"

#include "asset/image_codec.h"
#include "core/error.h"
#include "core/json_nesting.h"
#include "import/atlas/reader.h"

#include <stdlib.h>

#define ADVICE "export the atlas again, as JSON from TexturePacker or Aseprite"

static bool allocate(AtlasReader *reader, Json textures, uint32_t page_count) {
    size_t listed = 0;
    if (json_exists(textures)) {
        JSON_EACH_ITEM(page, textures) listed += atlas_count(json_required(page, "frames"));
    } else {
        listed = atlas_count(json_required(reader->root, "frames"));
    }
    if (listed == 0) return json_invalid(reader->root, "%s", "it has no frames");
    reader->frames =
        ATLAS_NEW(reader, reader->keep, SheetFrame, listed + atlas_count_slices(reader));
    reader->pages = ATLAS_NEW(reader, reader->keep, Image, 2 * (size_t)page_count);
    reader->normal_maps = ATLAS_NEW(reader, reader->keep, uint32_t, page_count);
    reader->image_count = reader->sheet->page_count = page_count;
    reader->sheet->frames = reader->frames;
    reader->sheet->normal_maps = reader->normal_maps;
    return atlas_ok(reader);
}

static bool read_page(AtlasReader *reader, Json about, Json holder, uint32_t page) {
    bool found = false;
    return atlas_read_page(reader, about, page, &found) &&
           atlas_read_frames(reader, json_member(holder, "frames"), page, found);
}

static bool read_pages(AtlasReader *reader, AssetContent *content) {
    Json textures = json_member(reader->root, "textures");
    if (!allocate(reader, textures, json_exists(textures) ? json_count(textures) : 1)) return false;
    content->images = reader->pages;
    if (!json_exists(textures)) return read_page(reader, reader->meta, reader->root, 0);
    uint32_t index = 0;
    JSON_EACH_ITEM(page, textures) {
        if (!read_page(reader, page, page, index++)) return false;
    }
    return true;
}

static int compare_frames(const void *first, const void *second) {
    const SheetFrame *a = *(const SheetFrame *const *)first,
                     *b = *(const SheetFrame *const *)second;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a > b) - (a < b);
}

static bool index_names(AtlasReader *reader) {
    uint32_t count = reader->sheet->frame_count;
    const SheetFrame **by_name = ATLAS_NEW(reader, reader->keep, const SheetFrame *, count);
    if (!by_name) return false;
    for (uint32_t i = 0; i < count; i++) by_name[i] = &reader->frames[i];
    qsort(by_name, count, sizeof *by_name, compare_frames);
    reader->sheet->by_name = by_name;
    for (uint32_t i = 1; i < count; i++) {
        const char *name = by_name[i]->name;
        if (!*name || strcmp(by_name[i - 1]->name, name) != 0) continue;
        notes_add(&reader->notes, "frame-duplicate",
                  "an earlier frame is also called \"%s\", so frame %td is found only by its index",
                  name, by_name[i] - reader->frames);
    }
    return true;
}

static void note_user_data(AtlasReader *reader, Json list) {
    JSON_EACH_ITEM(item, list) {
        Json data = json_member(item, "data");
        if (json_exists(data))
            atlas_note(reader, data, "atlas-data", "%s", "user data is left out");
    }
}

static void note_what_is_left_out(AtlasReader *reader) {
    Json packs = json_member(reader->meta, "related_multi_packs");
    Json layers = json_member(reader->meta, "layers");
    if (json_count(packs) > 0) {
        atlas_note(reader, packs, "atlas-related", "%s",
                   "the other packs are not read; load each, or export one file with \"textures\", "
                   "as for Phaser");
    }
    note_user_data(reader, json_member(reader->meta, "frameTags"));
    note_user_data(reader, json_member(reader->meta, "slices"));
    note_user_data(reader, layers);
    JSON_EACH_ITEM(layer, layers) note_user_data(reader, json_member(layer, "cels"));
}

static bool read_document(Files files, JsonDocument *document, AssetContent *content) {
    AtlasReader reader = {.files = files,
                          .path = content->path,
                          .root = json_root(document),
                          .keep = content->arena,
                          .notes.arena = content->arena,
                          .sheet = content->data};
    reader.meta = json_member(reader.root, "meta");
    reader.budget = budget_begin(files, &reader.scratch);
    reader.clip_names.arena = &reader.scratch;
    if (read_pages(&reader, content) && atlas_read_slices(&reader) && index_names(&reader) &&
        atlas_read_clips(&reader)) {
        note_what_is_left_out(&reader);
        if (!notes_finish(&reader.notes)) atlas_checked(&reader, NULL);
    }
    content->image_count = reader.image_count;
    content->notes = reader.notes.items;
    content->note_count = reader.notes.count;
    arena_release(&reader.scratch);
    return atlas_ok(&reader);
}

static AssetContent decode_atlas(const ImportRequest *request, Bytes text, DioError *error) {
    AssetContent content = sheet_create(DIO_ASSET_ATLAS, request->path);
    if (!content.data) {
        (void)error_no_memory(error);
        return content;
    }
    JsonDocument document;
    bool succeeded = json_parse_within(request->files.limits, &document, text, ADVICE, error) &&
                     read_document(request->files, &document, &content);
    json_release(&document);
    if (succeeded) return content;
    content_destroy(content);
    return (AssetContent){0};
}

static AssetContent decode_image(const ImportRequest *request, Bytes encoded, DioError *error) {
    Image measured = {0};
    Budget budget = budget_begin(request->files, NULL);
    budget_count_source(&budget, request, encoded);
    if (!image_measure_within(request->files.limits, encoded, &measured, error) ||
        !budget_spend_pixels(&budget, encoded, &measured, error))
        return (AssetContent){0};
    AssetContent content = sheet_create_image(request->path, measured.width, measured.height);
    if (!content.data) {
        (void)error_no_memory(error);
    } else if (image_decode(encoded, &measured, sheet_of(&content)->pixels, error)) {
        return content;
    }
    content_destroy(content);
    return (AssetContent){0};
}

static AssetContent read_file(const ImportRequest *request,
                              AssetContent (*decode)(const ImportRequest *, Bytes, DioError *),
                              DioError *error) {
    Arena scratch = {0};
    Bytes bytes;
    AssetContent content = {0};
    if (import_read_source(request, &scratch, &bytes, error)) {
        content = decode(request, bytes, error);
        if (!content.data) error_prefix(error, request->path);
    }
    arena_release(&scratch);
    return content;
}

AssetContent image_read(const ImportRequest *request, DioError *error) {
    return read_file(request, decode_image, error);
}

AssetContent atlas_read(const ImportRequest *request, DioError *error) {
    return read_file(request, decode_atlas, error);
}
