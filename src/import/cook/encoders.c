#include "import/cook/encoders.h"

#include "asset/image_codec.h"

uint8_t *encoding_allocate(const Encoding *encoding, uint64_t size) {
    if (size > FILE_LARGEST || size > SIZE_MAX / 2) {
        error_format(encoding->error, DIO_ERROR_LIMIT,
                     "\"%s\" would take more than %u GiB; split it up", encoding->thing->name,
                     (unsigned)(FILE_LARGEST >> 30));
        return NULL;
    }
    uint8_t *data = arena_zalloc(encoding->arena, (size_t)size, 1);
    if (!data) (void)error_no_memory(encoding->error);
    *encoding->bytes = (Bytes){data, (size_t)size};
    return data;
}

void encoding_begin_json(const Encoding *encoding, JsonWriter *writer, const char *format,
                         uint32_t version) {
    json_begin_object(writer, NULL, JSON_LINES);
    json_write_text(writer, "format", format);
    json_write_whole(writer, "version", version);
    json_write_id(writer, "id", encoding->thing->id);
}

void write_name(JsonWriter *writer, const char *name) {
    if (*name) json_write_text(writer, "name", name);
}

void write_extras(JsonWriter *writer, const Extras *extras) {
    if (extras) json_write_raw(writer, "extras", extras->json);
}

void write_product(JsonWriter *writer, const char *key, const CookThing *product) {
    reference_write(writer, key, (AssetReference){product->id, product->file});
}

static bool encode_image(const Encoding *encoding) {
    uint32_t image = encoding->thing->index;
    const ImageOrigin *origin = encoding->plan->origins[image];
    if (origin) *encoding->bytes = origin->encoded;
    return origin || image_encode_png(&encoding->plan->prefab->images[image], encoding->arena,
                                      encoding->bytes, encoding->error);
}

bool cook_encode(const CookPlan *plan, uint32_t product, Arena *arena, Bytes *bytes,
                 DioError *error) {
    static bool (*const encoders[])(const Encoding *) = {
        [COOK_MESH] = encode_mesh, [COOK_IMAGE] = encode_image,   [COOK_MATERIAL] = encode_material,
        [COOK_CLIP] = encode_clip, [COOK_PREFAB] = encode_prefab,
    };
    Arena scratch = {0};
    const CookThing *thing = &plan->things[product];
    bool done = encoders[thing->kind](&(Encoding){plan, thing, arena, &scratch, bytes, error});
    arena_release(&scratch);
    return done;
}
