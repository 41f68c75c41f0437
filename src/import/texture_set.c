#include "import/texture_set.h"

#include "asset/image_codec.h"
#include "core/error.h"
#include "import/placeholder.h"

#include <stdlib.h>
#include <string.h>

enum { EVEN_ALPHA_STEP = 4 };

// Each has an arena of its own, so that the pixels of one that is never shown can go.
struct SetImage {
    Image image;
    Arena arena;
    const char *path;
    Bytes encoded; // while it waits to be decoded
    DioError error;
    uint32_t place; // in the prefab
    bool has_coverage;
    Coverage coverage;
};

TextureSet texture_set_begin(Import *import, DioError *error) {
    return (TextureSet){.import = import,
                        .error = error,
                        .files.arena = &import->scratch,
                        .texture_keys.arena = &import->scratch,
                        .placeholder = NO_INDEX};
}

bool texture_set_check(TextureSet *set, bool has_memory) {
    if (!has_memory && !set->failed) set->failed = !error_no_memory(set->error);
    return has_memory;
}

static SetImage *add(TextureSet *set) {
    if (set->failed) return NULL;
    SetImage *image = ARENA_NEW(&set->import->scratch, SetImage, 1);
    if (!texture_set_check(set, image && ARRAY_PUSH(set->images, image))) return NULL;
    image->place = NO_INDEX;
    return image;
}

static bool count_pixels(TextureSet *set, Bytes encoded, const Image *image) {
    if (budget_spend_pixels(&set->import->budget, encoded, image, set->error)) return true;
    set->failed = true;
    error_prefix(set->error, image->name);
    return false;
}

static void read_header(TextureSet *set, SetImage *image) {
    const Blob *blob = import_read_file(set->import, image->path, &image->error);
    if (!blob) return;
    if (!image_measure_within(set->import->request->files.limits, blob->bytes, &image->image,
                              &image->error)) {
        error_prefix(&image->error, image->path);
        return;
    }
    const char *name = path_file_name(image->path);
    image->image.name = arena_copy_text(&set->import->prefab->arena, name, strlen(name));
    if (texture_set_check(set, image->image.name) &&
        count_pixels(set, blob->bytes, &image->image)) {
        image->encoded = blob->bytes;
    }
}

uint32_t texture_set_add_file(TextureSet *set, const char *path) {
    Arena *scratch = &set->import->scratch;
    const char *identity = files_identity(set->import->request->files, path, scratch);
    uint32_t *known = identity ? key_table_value(&set->files, identity, strlen(identity)) : NULL;
    if (!texture_set_check(set, known)) return NO_INDEX;
    if (*known != NO_INDEX) return *known;
    SetImage *image = add(set);
    if (!image) return NO_INDEX;
    image->path = arena_copy_text(scratch, path, strlen(path));
    if (!texture_set_check(set, image->path)) return NO_INDEX;
    read_header(set, image);
    return *known = set->images.count - 1;
}

static void decode_range(void *context, uint32_t begin, uint32_t end) {
    const TextureSet *set = context;
    for (uint32_t i = begin; i < end; i++) {
        SetImage *item = set->images.items[i];
        if (!item->encoded.data) continue;
        Image *image = &item->image;
        uint8_t *pixels = arena_alloc(&item->arena, (size_t)image->width * image->height, 4);
        if (pixels ? image_decode(item->encoded, image, pixels, &item->error)
                   : error_no_memory(&item->error)) {
            image->pixels = pixels;
        } else {
            error_prefix(&item->error, item->path);
        }
        item->encoded = (Bytes){0};
    }
}

bool texture_set_decode(TextureSet *set) {
    if (set->failed) return false;
    jobs_run(set->import->request->jobs, set->images.count, 1, decode_range, set);
    for (uint32_t i = 0; i < set->images.count; i++) {
        const SetImage *item = set->images.items[i];
        if (item->image.pixels) continue;
        if (!texture_set_check(set, item->error.code != DIO_ERROR_MEMORY)) return false;
        notes_add(&set->import->notes, "image-unreadable", "%s. " PLACEHOLDER_REMARK,
                  item->error.message);
    }
    return true;
}

uint32_t texture_set_add_pinned(TextureSet *set) {
    char path[PATH_CAPACITY];
    Import *import = set->import;
    set->failed = set->failed || !import_find_option(import, "texture", import->request->texture,
                                                     path, set->error);
    uint32_t image = set->failed ? NO_INDEX : texture_set_add_file(set, path);
    if (set->failed) return NO_INDEX;
    decode_range(set, image, image + 1);
    if (texture_set_image(set, image)) return image;
    *set->error = set->images.items[image]->error;
    error_prefix(set->error, "the option texture");
    set->failed = true;
    return NO_INDEX;
}

uint32_t texture_set_placeholder(TextureSet *set) {
    SetImage *item = set->placeholder == NO_INDEX ? add(set) : NULL;
    if (item && texture_set_check(set, placeholder_make(&item->image, &item->arena))) {
        set->placeholder = set->images.count - 1;
    }
    return set->placeholder;
}

uint32_t texture_set_add_blank(TextureSet *set, const char *name, uint32_t width, uint32_t height,
                               uint8_t **pixels) {
    Image image = {name, width, height, NULL};
    SetImage *item = add(set);
    if (!item || !count_pixels(set, (Bytes){0}, &image)) return NO_INDEX;
    image.pixels = *pixels = arena_alloc(&item->arena, (size_t)width * height, 4);
    item->image = image;
    return texture_set_check(set, image.pixels) ? set->images.count - 1 : NO_INDEX;
}

const Image *texture_set_image(const TextureSet *set, uint32_t image) {
    bool is_there = image != NO_INDEX && set->images.items[image]->image.pixels;
    return is_there ? &set->images.items[image]->image : NULL;
}

const char *texture_set_path(const TextureSet *set, uint32_t image) {
    return set->images.items[image]->path;
}

static Coverage measure_coverage(const Image *image) {
    Coverage coverage = {0};
    size_t stride = (size_t)image->width * 4;
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *row = image->pixels + y * stride + 3;
        const uint8_t *below = y + 1 < image->height ? row + stride : row;
        for (size_t at = 0; at < stride; at += 4) {
            int alpha = row[at];
            coverage.clear += alpha == 0;
            if (alpha == 0 || alpha == 255) continue;
            coverage.partial++;
            int right = at + 4 < stride ? row[at + 4] : alpha;
            coverage.even += alpha > EVEN_ALPHA_STEP && alpha < 255 - EVEN_ALPHA_STEP &&
                             abs(alpha - right) <= EVEN_ALPHA_STEP &&
                             abs(alpha - below[at]) <= EVEN_ALPHA_STEP;
        }
    }
    return coverage;
}

Coverage texture_set_coverage(TextureSet *set, uint32_t image) {
    if (!texture_set_image(set, image)) return (Coverage){0};
    SetImage *item = set->images.items[image];
    if (!item->has_coverage) item->coverage = measure_coverage(&item->image);
    item->has_coverage = true;
    return item->coverage;
}

uint32_t texture_set_texture(TextureSet *set, uint32_t image, Sampler sampler) {
    if (set->failed || !texture_set_image(set, image)) return NO_INDEX;
    SetImage *item = set->images.items[image];
    if (item->place == NO_INDEX) {
        if (!texture_set_check(set, ARRAY_PUSH(set->shown, item->image))) return NO_INDEX;
        item->place = set->shown.count - 1;
    }
    const uint32_t key[] = {image,           sampler.wrap_u,          sampler.wrap_v,
                            sampler.mipmaps, sampler.magnify_nearest, sampler.minify_nearest};
    uint32_t *known = key_table_value(&set->texture_keys, key, sizeof key);
    if (!texture_set_check(set, known)) return NO_INDEX;
    Texture texture = {item->image.name, item->place, sampler};
    if (*known == NO_INDEX && texture_set_check(set, ARRAY_PUSH(set->textures, texture))) {
        *known = set->textures.count - 1;
    }
    return *known;
}

static bool hand_over(TextureSet *set) {
    Prefab *prefab = set->import->prefab;
    Image *images = ARENA_NEW(&prefab->arena, Image, set->shown.count);
    Texture *textures = ARENA_NEW(&prefab->arena, Texture, set->textures.count);
    if (!images || !textures) return texture_set_check(set, false);
    for (uint32_t i = 0; i < set->images.count; i++) {
        const SetImage *item = set->images.items[i];
        ImageOrigin origin = {.pixels = item->image.pixels, .path = item->path};
        if (item->place != NO_INDEX && item->path && !import_keep_origin(set->import, origin)) {
            return texture_set_check(set, false);
        }
    }
    for (uint32_t i = 0; i < set->shown.count; i++) images[i] = set->shown.items[i];
    for (uint32_t i = 0; i < set->textures.count; i++) textures[i] = set->textures.items[i];
    prefab->images = images;
    prefab->image_count = set->shown.count;
    prefab->textures = textures;
    prefab->texture_count = set->textures.count;
    return true;
}

bool texture_set_end(TextureSet *set, bool succeeded) {
    succeeded = succeeded && !set->failed && hand_over(set);
    for (uint32_t i = 0; i < set->images.count; i++) {
        SetImage *item = set->images.items[i];
        if (succeeded && item->place != NO_INDEX) {
            arena_adopt(&set->import->prefab->arena, &item->arena);
        }
        arena_release(&item->arena);
    }
    free(set->images.items);
    free(set->shown.items);
    free(set->textures.items);
    return succeeded;
}
