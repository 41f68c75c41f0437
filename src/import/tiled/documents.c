// Finds, reads and parses the files of a map, in either format whatever their endings.
#include "core/error.h"
#include "core/json_nesting.h"
#include "import/tiled/reader.h"

#include <stdlib.h>

static const char *const kind_names[] = {"map", "tileset", "template"};

static bool resolve(Element at, const char *text, char found[PATH_CAPACITY], DioError *cause) {
    Reference reference = {at.document->path, text, REFERENCE_PLAIN, tiled_of(at)->request->files};
    Notes *notes = &tiled_of(at)->notes;
    if (path_resolve(reference, found, notes, cause)) return true;
    // Tiled does not escape its paths, but other programs that write its formats do.
    reference.syntax = REFERENCE_URI;
    return cause->code == DIO_ERROR_NOT_FOUND && strchr(text, '%') &&
           path_resolve(reference, found, notes, cause);
}

const FoundFile *documents_find(Element at, const char *reference) {
    Tiled *tiled = tiled_of(at);
    void **known =
        tiled_known(tiled, KNOWN_PATH, (uintptr_t)at.document, reference, strlen(reference));
    if (!known || *known) return known ? *known : NULL;
    FoundFile *file = TILED_SCRATCH(at, FoundFile, 1);
    if (!file) return NULL;
    char path[PATH_CAPACITY];
    DioError cause = {0};
    if (resolve(at, reference, path, &cause)) {
        file->path = arena_copy_text(&tiled->scratch, path, strlen(path));
        file->identity = files_identity(tiled_of(at)->request->files, path, &tiled->scratch);
        if (!tiled_check_memory(tiled, file->path && file->identity)) return NULL;
    } else {
        file->code = cause.code;
        file->cause = arena_copy_text(&tiled->scratch, cause.message, strlen(cause.message));
        if (!tiled_check_memory(tiled, file->cause && cause.code != DIO_ERROR_MEMORY)) return NULL;
    }
    return *known = file;
}

static bool explain_other_content(Bytes text, DioError *error) {
    const char *start = (const char *)text.data; // the padding ends it
    const char *what = "it is neither XML nor JSON; save it from Tiled in one of those formats";
    if (strspn(start, " \t\r\n") == text.size) {
        what = "the file is empty; save or copy it again";
    } else if (strncmp(start, "version https://git-lfs", 23) == 0) {
        what = "it is a Git LFS pointer, not the file itself; run `git lfs pull`";
    }
    return error_set(error, DIO_ERROR_INVALID, "line 1: %s", what);
}

static bool parse(Document *document, DioError *error) {
    Bytes text = document->text;
    const DioLimits *limits = document->tiled->request->files.limits;
    document->is_xml = xml_opens(text);
    if (document->is_xml) {
        document->root.node = xml_parse(limits, text, &document->tiled->scratch, error);
        return document->root.node != NULL;
    }
    const char *start = (const char *)text.data;
    if (!json_opens_object(text) && start[strspn(start, " \t\r\n\xEF\xBB\xBF")] != '[') {
        return explain_other_content(text, error);
    }
    if (!json_parse_within(limits, &document->json, text, TILED_ADVICE, error)) return false;
    document->root.node = json_root(&document->json).word;
    return true;
}

static DocumentKind kind_of(Element root) {
    if (!element_is_xml(root) && json_kind(element_json(root)) != JSON_KIND_OBJECT) {
        return DOCUMENT_OTHER;
    }
    Element type = element_member(root, "type");
    bool has_type = json_kind(element_json(type)) == JSON_KIND_TEXT;
    const char *name = element_is_xml(root) ? element_name(root)
                       : has_type           ? element_as_text(type)
                                            : "";
    for (DocumentKind kind = DOCUMENT_MAP; kind < DOCUMENT_OTHER; kind++) {
        if (strcmp(name, kind_names[kind]) == 0) return kind;
    }
    if (*name) return DOCUMENT_OTHER;
    if (element_member(root, "orientation").node) return DOCUMENT_MAP;
    if (element_member(root, "object").node) return DOCUMENT_TEMPLATE;
    return element_member(root, "tilewidth").node ? DOCUMENT_TILESET : DOCUMENT_OTHER;
}

static bool is_world(Element root) {
    return !element_is_xml(root) && json_kind(element_json(root)) == JSON_KIND_OBJECT &&
           (element_member(root, "maps").node || element_member(root, "patterns").node);
}

static Element checked(Element root, DocumentKind wanted) {
    if (!root.node || wanted == DOCUMENT_OTHER) return root;
    DocumentKind kind = root.document->kind;
    if (kind == wanted) return root;
    if (kind == DOCUMENT_OTHER && is_world(root)) {
        element_report(root, DIO_ERROR_UNSUPPORTED,
                       "it is a Tiled world, not a %s; worlds are not read, so load each of its "
                       "maps and set its position",
                       kind_names[wanted]);
    } else if (kind == DOCUMENT_OTHER) {
        element_report(root, DIO_ERROR_UNSUPPORTED,
                       "it is %s, but not a Tiled %s; name a file that Tiled saved as one",
                       element_is_xml(root) ? "XML" : "JSON", kind_names[wanted]);
    } else {
        element_report(root, DIO_ERROR_UNSUPPORTED, "it is a Tiled %s, not a %s; %s",
                       kind_names[kind], kind_names[wanted],
                       wanted == DOCUMENT_MAP ? "load a map that uses it" : "name the right file");
    }
    return (Element){root.document, NULL};
}

// Errors start with the path.
static Element read_file(Tiled *tiled, const ImportRequest *source, Element referrer,
                         DioError *error) {
    Document *document = ARENA_NEW(&tiled->scratch, Document, 1);
    if (!document || !ARRAY_PUSH(tiled->documents, document)) {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", source->path);
        return (Element){0};
    }
    *document = (Document){tiled, source->path, .root = {document, NULL}, .referrer = referrer};
    if (!import_read_source(source, &tiled->scratch, &document->text, error)) return document->root;
    budget_count_source(&tiled->budget, source, document->text);
    if (parse(document, error))
        document->kind = kind_of(document->root);
    else
        error_prefix(error, source->path);
    return document->root;
}

Element documents_open_map(Tiled *tiled) {
    Element root = read_file(tiled, tiled->request, (Element){0}, tiled->error);
    tiled->failed = !root.node;
    if (tiled->failed) return root;
    root = checked(root, DOCUMENT_MAP);
    if (!root.node) error_prefix(tiled->error, tiled->request->path);
    return root;
}

Element documents_open_project(Tiled *tiled, const char *path) {
    ImportRequest request = {.path = path, .files = tiled->request->files};
    Element root = read_file(tiled, &request, (Element){0}, tiled->error);
    tiled->failed |= !root.node;
    return root;
}

Element documents_open(Element reference, DocumentKind kind) {
    Tiled *tiled = tiled_of(reference);
    Element none = {reference.document, NULL};
    const FoundFile *file = documents_find(reference, element_as_text(reference));
    if (!file || tiled->failed) return none;
    if (!file->path) {
        element_report(reference, file->code, "the %s %s",
                       kind == DOCUMENT_OTHER ? "file" : kind_names[kind], file->cause);
        return none;
    }
    void **known = tiled_known(tiled, KNOWN_DOCUMENT, 0, file->identity, strlen(file->identity));
    if (!known) return none;
    if (!*known) {
        DioError cause;
        ImportRequest request = {.path = file->path, .files = tiled->request->files};
        Element root = read_file(tiled, &request, reference, &cause);
        if (!root.node) {
            element_report(reference, cause.code, "%s", cause.message);
            return none;
        }
        *known = root.document;
    }
    return checked(((Document *)*known)->root, kind);
}

void documents_release(Tiled *tiled) {
    for (uint32_t i = 0; i < tiled->documents.count; i++) {
        json_release(&tiled->documents.items[i]->json);
        free(tiled->documents.items[i]->lines.items);
    }
    free(tiled->documents.items);
}
