#include "../kinds.h"
#include "../studio.h"

static bool takes(const Studio *studio, const char *path) { return studio && path; }

static bool show(Document *document, DioError *error) {
    DioApp *app = document->studio->app;
    DioNode model = dio_model_load(app, document->path, NULL, error);
    return model.id != 0 && dio_node_set_parent(app, model, document->root, error);
}

const DocumentKind preview_kind = {.takes = takes, .show = show};
