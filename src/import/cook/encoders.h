// The writer of each kind of product. The bytes go in `arena`, and errors name no file.
#ifndef DIORAMA_IMPORT_COOK_ENCODERS_H
#define DIORAMA_IMPORT_COOK_ENCODERS_H

#include "core/error.h"
#include "import/cook/plan.h"
#include "import/cooked/layout.h"

typedef struct Encoding {
    const CookPlan *plan;
    const CookThing *thing;
    Arena *arena;
    Arena *scratch; // goes when the product is done
    Bytes *bytes;
    DioError *error;
} Encoding;

bool encode_mesh(const Encoding *encoding);
bool encode_clip(const Encoding *encoding);
bool encode_material(const Encoding *encoding);
bool encode_prefab(const Encoding *encoding);

// The zeroed bytes of a binary product. NULL on failure.
uint8_t *encoding_allocate(const Encoding *encoding, uint64_t size);

// Opens the root object of a JSON product.
void encoding_begin_json(const Encoding *encoding, JsonWriter *writer, const char *format,
                         uint32_t version);

// Both write nothing for what is empty.
void write_name(JsonWriter *writer, const char *name);
void write_extras(JsonWriter *writer, const Extras *extras);

void write_product(JsonWriter *writer, const char *key, const CookThing *product);

// Whether it says more than a prefab's own fields can.
bool material_needs_file(const Material *material);

// The members of an open object.
void write_plain_material(JsonWriter *writer, const Material *material);
void write_texture(JsonWriter *writer, const CookPlan *plan, const Texture *texture);

#endif
