// The index that core/pack/pack_index.c reads.
#include "core/error.h"
#include "core/id.h"
#include "core/json_writer.h"
#include "core/pack/pack_names.h"
#include "import/pack/packing.h"

#include <stdlib.h>

static int by_name(const void *a, const void *b) {
    return strcmp(((const Named *)a)->name, ((const Named *)b)->name);
}

// It sorts the names, so it comes last.
bool packing_write_index(Packing *packing) {
    Named *names = packing->names.items;
    uint32_t count = packing->names.count;
    if (count > 1) qsort(names, count, sizeof *names, by_name);
    JsonWriter writer = {0};
    json_begin_object(&writer, NULL, JSON_LINES);
    json_write_whole(&writer, "version", PACK_VERSION);
    json_begin_object(&writer, "sources", JSON_LINES);
    for (uint32_t i = 0; i < count; i++) {
        if (names[i].prefab) json_write_text(&writer, names[i].name, names[i].prefab);
    }
    json_end(&writer);
    json_begin_object(&writer, "ids", JSON_LINES);
    for (uint32_t i = 0; i < count; i++) {
        if (!id_is_null(names[i].id)) json_write_id(&writer, names[i].name, names[i].id);
    }
    json_end(&writer);
    json_end(&writer);
    Bytes text;
    ZipData data;
    return json_finish(&writer, packing->arena, &text, packing->error) &&
           (zip_data_make(text, true, packing->arena, &data) || error_no_memory(packing->error)) &&
           zip_writer_add(&packing->zip, PACK_INDEX, data, packing->error);
}
