#include "import/gltf/images.h"

#include "asset/image_codec.h"
#include "import/gltf/buffers.h"
#include "import/gltf/uri.h"
#include "import/placeholder.h"

// What a job works on. Each has an arena of its own, so that the pixels of a failure can go.
typedef struct Decoding {
    Bytes encoded;
    const char *path; // NULL if it is inside the model
    Image image;
    Arena arena;
    DioError error;
} Decoding;

struct GltfImage {
    Json json;
    bool is_requested;
    Decoding *decoding; // NULL unless it was found
    uint32_t place;
};

bool images_list(Gltf *gltf, Images *images) {
    JsonList list = gltf_list(gltf, json_member(gltf->root, "images"));
    GltfImage *items = GLTF_NEW(gltf, gltf->scratch, gltf->root, GltfImage, list.count);
    *images = (Images){.gltf = gltf, .items = items, .count = list.count, .placeholder = NO_INDEX};
    for (uint32_t i = 0; items && i < list.count; i++) {
        items[i] = (GltfImage){.json = list.items[i], .place = NO_INDEX};
    }
    return items != NULL;
}

// "" for an image that is inside the model.
static const char *file_of(Json image) {
    JsonText uri = json_as_text(json_member(image, "uri"));
    return uri_holds_data(uri) ? "" : uri.chars;
}

static bool give_up(Gltf *gltf, Json image, bool was_found, const DioError *cause) {
    if (cause->code == DIO_ERROR_MEMORY) return gltf_check_memory(gltf, false);
    const char *file = was_found ? file_of(image) : ""; // otherwise the cause names it
    gltf_note(gltf, image, was_found ? "image-unreadable" : "image-missing",
              "%s%s%s. " PLACEHOLDER_REMARK, file, *file ? ": " : "", cause->message);
    return false;
}

static bool find_bytes(Gltf *gltf, Json image, Decoding *decoding) {
    Json uri = json_member(image, "uri");
    if (!json_exists(uri)) {
        const GltfView *view = gltf_view(gltf, json_member(image, "bufferView"));
        if (!view) {
            DioError cause = {DIO_ERROR_INVALID, "it has no data; export the model again"};
            return give_up(gltf, image, false, &cause);
        }
        view->blob->spent += view->bytes.size;
        decoding->encoded = view->bytes;
        return true;
    }
    JsonText text = json_as_text(uri);
    DioError cause;
    const Blob *blob = uri_read(gltf->import, text, &cause);
    if (!blob) return give_up(gltf, image, uri_holds_data(text), &cause);
    decoding->encoded = blob->bytes;
    decoding->path = blob->path;
    return true;
}

static const char *name_of(Gltf *gltf, Json image) {
    const char *name = gltf_text(gltf, json_member(image, "name"));
    if (*name) return name;
    name = path_file_name(file_of(image));
    const char *copy = arena_copy_text(gltf->keep, name, strlen(name));
    return gltf_check_memory(gltf, copy != NULL) ? copy : "";
}

static Decoding *prepare(Images *images, Json json) {
    Gltf *gltf = images->gltf;
    Decoding *decoding = GLTF_NEW(gltf, gltf->scratch, json, Decoding, 1);
    if (!decoding || !find_bytes(gltf, json, decoding)) return NULL;
    // Many images could name one view, and have it decoded without end.
    if (!gltf_spend(gltf, json, decoding->encoded.size, 1)) return NULL;
    if (!image_measure_within(gltf->import->request->files.limits, decoding->encoded,
                              &decoding->image, &decoding->error)) {
        give_up(gltf, json, true, &decoding->error);
        return NULL;
    }
    DioError cause;
    if (!budget_spend_pixels(&gltf->import->budget, decoding->encoded, &decoding->image, &cause)) {
        json_report(json, cause.code, "%s", cause.message);
        return NULL;
    }
    decoding->image.name = name_of(gltf, json);
    return decoding;
}

bool images_request(Images *images, uint32_t index) {
    GltfImage *image = &images->items[index];
    if (!image->is_requested) image->decoding = prepare(images, image->json);
    image->is_requested = true;
    return image->decoding != NULL;
}

static void decode_range(void *context, uint32_t begin, uint32_t end) {
    const Images *images = context;
    for (uint32_t i = begin; i < end; i++) {
        Decoding *decoding = images->items[i].decoding;
        if (!decoding) continue;
        Image *image = &decoding->image;
        uint8_t *pixels = arena_alloc(&decoding->arena, (size_t)image->width * image->height, 4);
        decoding->error.code = DIO_ERROR_MEMORY;
        if (pixels && image_decode(decoding->encoded, image, pixels, &decoding->error)) {
            image->pixels = pixels;
        } else {
            arena_release(&decoding->arena);
        }
    }
}

bool images_decode(Images *images) {
    Gltf *gltf = images->gltf;
    Prefab *prefab = gltf->prefab;
    // One more, for the placeholder.
    images->decoded = GLTF_NEW(gltf, gltf->keep, gltf->root, Image, (size_t)images->count + 1);
    if (!images->decoded) return false;
    prefab->images = images->decoded;
    jobs_run(gltf->import->request->jobs, images->count, 1, decode_range, images);
    for (GltfImage *image = images->items; image < images->items + images->count; image++) {
        Decoding *decoding = image->decoding;
        if (!decoding) continue;
        if (decoding->image.pixels) {
            arena_adopt(gltf->keep, &decoding->arena);
            image->place = prefab->image_count++;
            images->decoded[image->place] = decoding->image;
            ImageOrigin origin = {decoding->image.pixels, decoding->path, decoding->encoded, NULL};
            gltf_check_memory(gltf, import_keep_origin(gltf->import, origin));
        } else {
            give_up(gltf, image->json, true, &decoding->error);
        }
    }
    return gltf_ok(gltf);
}

uint32_t images_place(const Images *images, uint32_t index) { return images->items[index].place; }

uint32_t images_placeholder(Images *images) {
    Gltf *gltf = images->gltf;
    if (images->placeholder != NO_INDEX) return images->placeholder;
    Image *image = &images->decoded[gltf->prefab->image_count];
    if (!gltf_check_memory(gltf, placeholder_make(image, gltf->keep))) return NO_INDEX;
    return images->placeholder = gltf->prefab->image_count++;
}
