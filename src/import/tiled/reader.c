#include "import/tiled/reader.h"

#include "core/error.h"

bool tiled_check_memory(Tiled *tiled, bool has_it) {
    if (has_it) return true;
    if (!tiled->failed) (void)error_no_memory(tiled->error);
    tiled->failed = true;
    return false;
}

bool tiled_spend(Element at, uint64_t count, uint64_t size) {
    Tiled *tiled = tiled_of(at);
    if (budget_spend(&tiled->budget, count, size)) return !tiled->failed;
    return element_fail(at, DIO_ERROR_LIMIT,
                        "this asks for far more memory than the size of the files can account "
                        "for; check the sizes and classes here%s",
                        budget_way_out(&tiled->budget).text);
}

bool tiled_count_node(Element at) {
    const Tiled *tiled = tiled_of(at);
    const DioLimits *limits = tiled->request->files.limits;
    if ((uint64_t)tiled->layers.count + tiled->objects.count < limit_of(limits, LIMIT_NODES))
        return true;
    return element_fail(at, DIO_ERROR_LIMIT, "the map has too many layers and objects; split it%s",
                        limit_text(limits, LIMIT_NODES).text);
}

void *tiled_alloc(Element at, Arena *arena, uint64_t count, size_t size) {
    if (!tiled_spend(at, count, size)) return NULL;
    void *memory = arena_zalloc(arena, count, size);
    tiled_check_memory(tiled_of(at), memory != NULL);
    return memory;
}

const char *tiled_keep_text(Element at, const char *text) {
    size_t length = strlen(text);
    if (length == 0 || !tiled_spend(at, length, 1)) return "";
    const char *copy = arena_copy_text(tiled_of(at)->keep, text, length);
    return tiled_check_memory(tiled_of(at), copy != NULL) ? copy : "";
}

void **tiled_known(Tiled *tiled, Known kind, uint64_t number, const void *key, size_t size) {
    // The bytes get a number of their own first, which saves joining them to the rest.
    uint32_t *key_number = key_table_value(&tiled->keys, key, size);
    if (!tiled_check_memory(tiled, key_number != NULL)) return NULL;
    if (*key_number == NO_INDEX) *key_number = (uint32_t)tiled->keys.count;
    uint64_t whole[] = {(uint64_t)kind << 32 | *key_number, number};
    uint32_t *index = key_table_value(&tiled->known, whole, sizeof whole);
    if (!tiled_check_memory(tiled, index != NULL)) return NULL;
    if (*index == NO_INDEX) {
        if (!tiled_check_memory(tiled, ARRAY_PUSH(tiled->known_values, NULL))) return NULL;
        *index = tiled->known_values.count - 1;
    }
    return &tiled->known_values.items[*index];
}

const char *tiled_class_of(Element element) {
    const char *name = element_text(element, "class");
    return tiled_keep_text(element, *name ? name : element_text(element, "type"));
}
