#include "import/effect/effect.h"

#include "core/error.h"
#include "import/project/references.h"

bool effect_find_file(const Effect *effect, Files files, const char *text,
                      char found[PATH_CAPACITY], Notes *notes, DioError *error) {
    ImportRequest request = {.path = effect->path, .files = files};
    return reference_resolve(&request, effect->path, effect_reference(effect, text), found, notes,
                             error);
}

bool effect_visit_references(const ImportRequest *request, EffectReferenceVisitor visitor,
                             void *context, DioError *error) {
    AssetContent content = effect_read(request, error);
    const Effect *effect = content.data;
    if (!effect) return false;
    bool visited = true;
    for (uint32_t e = 0; visited && e < effect->emitter_count; e++) {
        EmitterFile files[MOST_EMITTER_FILES];
        uint32_t count = emitter_list_files(&effect->emitters[e].options, files);
        for (uint32_t i = 0; visited && i < count; i++) {
            visited =
                !files[i].is_used ||
                visitor(context, effect_reference(effect, *files[i].text), files[i].type, error);
        }
    }
    if (!visited) error_prefix(error, request->path);
    content_destroy(content);
    return visited;
}
