// What stands in for gltf/, obj/, blocks/ and cook/ in a build with DIORAMA_IMPORTERS off.
#include "core/error.h"
#include "import/blocks/blocks.h"
#include "import/cook/plan.h"
#include "import/gltf/gltf.h"
#include "import/importers_built.h"
#include "import/obj/obj.h"

bool importers_are_built(DioError *error) {
    return error_set(error, DIO_ERROR_UNSUPPORTED, "%s",
                     "this build of Diorama leaves out the model importers (DIORAMA_IMPORTERS is "
                     "off), and loads only cooked models; cook it with `diorama pack` or `diorama "
                     "import` from a full build");
}

// Whatever is not a product gets the same explanation.
bool gltf_recognises(Bytes content) {
    (void)content;
    return true;
}

bool obj_recognises(Bytes content) { return gltf_recognises(content); }

bool gltf_read(Import *import, DioError *error) {
    (void)import;
    return importers_are_built(error);
}

bool obj_read(Import *import, DioError *error) { return gltf_read(import, error); }
bool blocks_read(Import *import, DioError *error) { return gltf_read(import, error); }

// Their callers have read a source first, so these only satisfy the linker.
bool cook_plan(const Prefab *prefab, Arena *arena, CookPlan *plan) {
    (void)prefab, (void)arena, (void)plan;
    return false;
}

bool cook_encode(const CookPlan *plan, uint32_t product, Arena *arena, Bytes *bytes,
                 DioError *error) {
    (void)plan, (void)product, (void)arena, (void)bytes;
    return importers_are_built(error);
}
