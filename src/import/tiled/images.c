// The images of a map: measured as they are met, and decoded together at the end.
#include "asset/image_codec.h"
#include "import/tiled/reader.h"

#include <math.h>

enum { CHECKER_SIDE = 16, CHECKER_SQUARE = 8 };

#define NO_KEY 0u // a key is opaque, so none is 0

struct PendingImage {
    Element at;
    uint32_t index; // NO_INDEX if it cannot be read
    Bytes encoded;  // none for the placeholder
    uint32_t key;   // the bytes of the colour that becomes transparent
    Image image;
    uint8_t *pixels;
    DioError error; // of its decoding
};

static void note_unreadable(Element at, const char *name, const DioError *cause) {
    if (!tiled_check_memory(tiled_of(at), cause->code != DIO_ERROR_MEMORY)) return;
    element_note(at, "image-unreadable", "%s: %s. Until then a checker stands in for it", name,
                 cause->message);
}

static bool add(PendingImage *pending, const char *name) {
    Tiled *tiled = tiled_of(pending->at);
    DioError cause;
    if (!budget_spend_pixels(&tiled->budget, pending->encoded, &pending->image, &cause))
        return element_fail(pending->at, cause.code, "%s: %s", name, cause.message);
    pending->image.name = tiled_keep_text(pending->at, name);
    if (!tiled_check_memory(tiled, ARRAY_PUSH(tiled->images, pending))) return false;
    pending->index = tiled->images.count - 1;
    return true;
}

static ImageUse use_of(const PendingImage *pending) {
    return (ImageUse){pending->index,
                      !pending->encoded.data,
                      (int32_t)pending->image.width,
                      (int32_t)pending->image.height,
                      0,
                      0};
}

ImageUse tiled_images_placeholder(Element at) {
    Tiled *tiled = tiled_of(at);
    if (tiled->placeholder == NO_INDEX) {
        PendingImage *pending = TILED_SCRATCH(at, PendingImage, 1);
        if (!pending) return (ImageUse){.index = NO_INDEX};
        *pending = (PendingImage){at, .image = {.width = CHECKER_SIDE, .height = CHECKER_SIDE}};
        if (!add(pending, "placeholder")) return (ImageUse){.index = NO_INDEX};
        tiled->placeholder = pending->index;
    }
    return use_of(tiled->images.items[tiled->placeholder]);
}

static PendingImage *measure(Element at, const char *name, Bytes encoded, uint32_t key) {
    PendingImage *pending = TILED_SCRATCH(at, PendingImage, 1);
    if (!pending) return NULL;
    *pending = (PendingImage){at, NO_INDEX, encoded, .key = key};
    DioError cause;
    if (image_measure_within(tiled_of(at)->request->files.limits, encoded, &pending->image, &cause))
        add(pending, name);
    else
        note_unreadable(at, name, &cause);
    return pending;
}

static PendingImage *from_found(Element at, const char *source, const FoundFile *file,
                                uint32_t key) {
    Tiled *tiled = tiled_of(at);
    void **known = tiled_known(tiled, KNOWN_IMAGE, key, file->identity, strlen(file->identity));
    if (!known || *known) return known ? *known : NULL;
    Bytes encoded;
    DioError cause;
    if (!budget_count_file(&tiled->budget, file->path, &cause) ||
        !files_read(tiled_of(at)->request->files, file->path, &tiled->scratch, &encoded, &cause)) {
        note_unreadable(at, source, &cause);
        return NULL;
    }
    return *known = measure(at, path_file_name(file->path), encoded, key);
}

static PendingImage *from_file(Element at, const char *source, uint32_t key) {
    const FoundFile *file = documents_find(at, source);
    if (file && !file->path)
        element_note(at, "image-missing", "%s. Until then a checker stands in for it", file->cause);
    return file && file->path ? from_found(at, source, file, key) : NULL;
}

static PendingImage *from_base64(Element at, const char *text, uint32_t key) {
    uint8_t *bytes = TILED_SCRATCH(at, uint8_t, strlen(text) + FILE_PADDING);
    int64_t size = bytes ? base64_decode(text, bytes) : -1;
    if (size >= 0) return measure(at, "embedded image", (Bytes){bytes, (size_t)size}, key);
    (void)element_invalid(at, "%s", "the image's data is not valid base64");
    return NULL;
}

static uint32_t key_of(Element colour) {
    if (!*element_as_text(colour)) return NO_KEY;
    DioColor color = element_as_color(colour, (DioColor){0});
    uint8_t bytes[4] = {(uint8_t)lroundf(color.r * 255), (uint8_t)lroundf(color.g * 255),
                        (uint8_t)lroundf(color.b * 255), 255};
    uint32_t key = 0;
    memcpy(&key, bytes, sizeof key);
    return key;
}

ImageUse tiled_images_use(Element owner) {
    Element image = element_member(owner, "image");
    bool is_xml = element_is_xml(owner);
    Element holder = is_xml ? image : owner;
    if (is_xml) element_note_unknown(image, "source width height trans format id data");
    const char *source = is_xml ? element_text(image, "source") : element_as_text(image);
    const char *data = is_xml && !*source ? element_text(image, "data") : "";
    if (strncmp(source, "data:", 5) == 0 && strchr(source, ',')) data = strchr(source, ',') + 1;
    if (!*source && !*data) return (ImageUse){.index = NO_INDEX};

    uint32_t key = key_of(element_member(holder, is_xml ? "trans" : "transparentcolor"));
    const PendingImage *pending =
        *data ? from_base64(image, data, key) : from_file(image, source, key);
    ImageUse use =
        pending && pending->index != NO_INDEX ? use_of(pending) : tiled_images_placeholder(image);
    use.stated_width = element_int(holder, is_xml ? "width" : "imagewidth", -1, CELL_FARTHEST, 0);
    use.stated_height =
        element_int(holder, is_xml ? "height" : "imageheight", -1, CELL_FARTHEST, 0);
    if (use.stated_width <= 0 || use.stated_height <= 0) use.stated_width = use.stated_height = 0;
    return use;
}

ImageUse tiled_images_use_path(Element at, const char *path) {
    FoundFile file = {
        .path = path,
        .identity = files_identity(tiled_of(at)->request->files, path, &tiled_of(at)->scratch)};
    tiled_check_memory(tiled_of(at), file.identity != NULL);
    const PendingImage *pending =
        file.identity ? from_found(at, path_file_name(path), &file, NO_KEY) : NULL;
    return pending ? use_of(pending) : (ImageUse){.index = NO_INDEX};
}

ImageUse tiled_images_at(const Tiled *tiled, uint32_t index) {
    return use_of(tiled->images.items[index]);
}

static void fill_with_checker(const PendingImage *pending) {
    static const uint8_t colors[2][4] = {{255, 0, 255, 255}, {48, 48, 48, 255}};
    uint8_t *pixel = pending->pixels;
    for (uint32_t y = 0; y < pending->image.height; y++) {
        for (uint32_t x = 0; x < pending->image.width; x++, pixel += 4) {
            bool is_dark = (x / CHECKER_SQUARE + y / CHECKER_SQUARE) % 2;
            memcpy(pixel, colors[is_dark], 4);
        }
    }
}

static void key_out(const PendingImage *pending) {
    uint8_t *end = pending->pixels + (size_t)pending->image.width * pending->image.height * 4;
    for (uint8_t *pixel = pending->pixels; pixel < end; pixel += 4) {
        if (memcmp(pixel, &pending->key, 4) == 0) memset(pixel, 0, 4);
    }
}

// Tiles were cut to the size in its header, so a damaged image becomes a checker of that size.
static void decode_range(void *context, uint32_t begin, uint32_t end) {
    PendingImage *const *all = context;
    for (uint32_t i = begin; i < end; i++) {
        PendingImage *pending = all[i];
        bool decoded = pending->encoded.data && image_decode(pending->encoded, &pending->image,
                                                             pending->pixels, &pending->error);
        if (!decoded)
            fill_with_checker(pending);
        else if (pending->key != NO_KEY)
            key_out(pending);
    }
}

const Image *tiled_images_finish(Element map) {
    Tiled *tiled = tiled_of(map);
    Image *images = TILED_KEEP(map, Image, tiled->images.count);
    if (!images) return NULL;
    for (uint32_t i = 0; i < tiled->images.count; i++) {
        PendingImage *pending = tiled->images.items[i];
        images[i] = pending->image;
        images[i].pixels = pending->pixels =
            arena_alloc(tiled->keep, (size_t)images[i].width * images[i].height, 4);
        if (!tiled_check_memory(tiled, pending->pixels != NULL)) return NULL;
    }
    jobs_run(tiled->request->jobs, tiled->images.count, 1, decode_range, tiled->images.items);
    for (uint32_t i = 0; i < tiled->images.count; i++) {
        const PendingImage *pending = tiled->images.items[i];
        if (pending->error.code) note_unreadable(pending->at, images[i].name, &pending->error);
    }
    return images;
}
