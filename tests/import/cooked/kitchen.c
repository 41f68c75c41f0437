#include "kitchen.h"

#include "core/path.h"

#include <stdlib.h>

const char *write_source(Scratch *scratch, const char *name, GltfFile file) {
    const char *path = scratch_write(scratch, name, file.bytes, file.size);
    free(file.bytes);
    return path;
}

bool name_things(CookPlan *plan, Arena *arena) {
    for (uint32_t i = 0; i < plan->thing_count; i++) {
        CookThing *thing = &plan->things[i];
        thing->id = (DioId){{(uint8_t)thing->kind, (uint8_t)thing->index, [6] = 0x80, [8] = 0x80}};
        thing->file =
            arena_format(arena, "%s%s%s", plan->prefab->name, thing->suffix, thing->ending);
        if (!thing->file) return false;
    }
    for (uint32_t i = 0; i < plan->link_count; i++) {
        plan->links[i].reference.path = path_file_name(plan->links[i].path);
    }
    return true;
}

const char *cook(Scratch *scratch, const char *source, const char **listing) {
    DioError error;
    Arena *arena = &scratch->arena;
    Prefab *prefab =
        import_prefab(&(ImportRequest){.path = source, .is_for_cooking = true}, &error);
    if (!prefab) fail_msg("%s", error.message);
    CookPlan plan;
    assert_true(cook_plan(prefab, arena, &plan) && name_things(&plan, arena));
    int folder = (int)(path_file_name(source) - source);
    const char *path = NULL, *names = "";
    for (uint32_t i = 0; i < plan.product_count; i++) {
        Bytes bytes;
        assert_true(cook_encode(&plan, i, arena, &bytes, &error));
        path = arena_format(arena, "%.*s%s", folder, source, plan.things[i].file);
        names = arena_format(arena, "%s%s%s", names, i ? " " : "", plan.things[i].file);
        assert_true(file_write_as(FILE_DISPOSABLE, path, bytes, &error));
    }
    prefab_destroy(prefab);
    if (listing) *listing = names;
    return path;
}

Bytes read_bytes(Scratch *scratch, const char *path) {
    Bytes bytes;
    DioError error;
    if (!file_read(path, &scratch->arena, &bytes, &error)) fail_msg("%s", error.message);
    return bytes;
}

void edit(Scratch *scratch, const char *name, const char *from, const char *to) {
    const char *text = (const char *)read_bytes(scratch, scratch_path(scratch, name)).data;
    assert_contains(text, from);
    const char *at = strstr(text, from);
    scratch_write_text(
        scratch, name,
        arena_format(&scratch->arena, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from)));
}
