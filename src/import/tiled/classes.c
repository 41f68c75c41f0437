// The classes of the project that a map is in. It is read when a class is first named.
#include "import/tiled/reader.h"

static const char *const use_names[USE_COUNT] = {"property", "map",  "layer",
                                                 "object",   "tile", "tileset"};

typedef struct Class {
    Element element;
    const char *list;             // JSON's name for its members
    const DioProperties *members; // NULL until they are read
    bool is_being_read;
} Class;

// The first of a name and a use counts.
static void define(Class *class, ClassUse use) {
    const char *name = element_text(class->element, "name");
    void **known = tiled_known(tiled_of(class->element), KNOWN_CLASS, use, name, strlen(name));
    if (known && !*known) *known = class;
}

static bool has_use(Element type, ClassUse use) {
    Element uses = element_member(type, "useAs");
    EACH_ITEM(item, uses, NULL, NULL) {
        Json name = element_json(item);
        if (json_kind(name) == JSON_KIND_TEXT && json_text_is(json_as_text(name), use_names[use])) {
            return true;
        }
    }
    return !uses.node;
}

static Class *new_class(Element element, const char *list) {
    Class *class = TILED_SCRATCH(element, Class, 1);
    if (class) *class = (Class){element, .list = list};
    return class;
}

// Before Tiled 1.9, the defaults of objects and tiles were in a file that the project names.
static void read_object_types(Element reference) {
    const char *name = element_as_text(reference);
    const FoundFile *file = *name ? documents_find(reference, name) : NULL;
    if (!file) return;
    if (!file->path) {
        element_note(reference, "file-missing", "the object types are left out: %s", file->cause);
        return;
    }
    Element root = documents_open(reference, DOCUMENT_OTHER);
    EACH_ITEM(type, root, "objecttype", NULL) {
        Class *class = new_class(type, "properties");
        if (!class) return;
        define(class, USE_OBJECT);
        define(class, USE_TILE);
    }
}

// An enum has no defaults to give. A type that names no kind is one.
static bool is_class(Element type) {
    const char *kind = element_text(type, "type");
    if (strcmp(kind, "class") == 0) return true;
    if (*kind && strcmp(kind, "enum") != 0) {
        element_note(type, "unknown-data", "a custom type of the kind \"%.80s\" is left out", kind);
    }
    return false;
}

static void read_project(Tiled *tiled) {
    char found[PATH_CAPACITY];
    bool searched = files_search_upwards(tiled->request->files, tiled->request->path,
                                         ".tiled-project", found, sizeof found);
    if (!tiled_check_memory(tiled, searched) || !*found) return;
    const char *path = arena_copy_text(&tiled->scratch, found, strlen(found));
    if (!tiled_check_memory(tiled, path != NULL)) return;
    Element project = documents_open_project(tiled, path);
    if (!project.node) return;
    EACH_ITEM(type, project, NULL, "propertyTypes") {
        if (!is_class(type)) continue;
        Class *class = new_class(type, "members");
        for (ClassUse use = USE_PROPERTY; class && use < USE_COUNT; use++) {
            if (has_use(type, use)) define(class, use);
        }
    }
    read_object_types(element_member(project, "objectTypesFile"));
}

const DioProperties *classes_find(Element at, const char *name, ClassUse use) {
    Tiled *tiled = tiled_of(at);
    if (!*name || tiled->failed) return NULL;
    if (!tiled->has_read_project) {
        tiled->has_read_project = true;
        read_project(tiled);
    }
    void **known = tiled_known(tiled, KNOWN_CLASS, use, name, strlen(name));
    Class *class = known ? *known : NULL;
    if (!class || class->members) return class ? class->members : NULL;
    if (class->is_being_read) {
        (void)element_invalid(at, "the class \"%.80s\" has itself as a member", name);
        return NULL;
    }
    if (tiled->class_depth == PROPERTIES_DEEPEST) {
        properties_refuse_depth(at);
        return NULL;
    }
    class->is_being_read = true;
    tiled->class_depth++;
    const DioProperties *given = properties_read_list(class->element, "property", class->list);
    class->members = properties_merge(class->element, &no_properties, given);
    tiled->class_depth--;
    return class->members;
}
