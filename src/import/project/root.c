#include "import/project/root.h"

#include "core/bounded_file.h"
#include "core/error.h"
#include "core/file_stamp.h"
#include "core/json.h"
#include "core/path_parts.h"

#define PROJECT_FILE "diorama.json"

enum { PROJECT_VERSION = 1 };

const char *project_root_find(const char *folder, const char *fallback, Arena *arena) {
    for (folder = path_real_folder(folder, arena);; folder = path_folder(folder, arena)) {
        const char *file = path_join(folder, PROJECT_FILE, arena);
        if (!file) return NULL;
        if (file_stamp(file).kind == FILE_REGULAR) return folder;
        if (strlen(folder) <= 1) return path_real_folder(fallback, arena);
    }
}

const char *project_root_find_within(const Confinement *confinement, const char *real_folder,
                                     const char *top, Arena *arena) {
    for (const char *folder = real_folder;; folder = path_folder(folder, arena)) {
        const char *file = path_join(folder, PROJECT_FILE, arena);
        if (!file) return NULL;
        if (strcmp(folder, top) == 0 ||
            (confinement_admits(confinement, file) && file_stamp(file).kind == FILE_REGULAR))
            return arena_copy_text(arena, folder, strlen(folder));
    }
}

static void read_settings(Json top, ProjectRoot *root, Notes *notes) {
    static const char *const units[] = {"metres", "pixels"};
    if (!json_version(top, PROJECT_VERSION)) return;
    JSON_EACH_MEMBER(member, top) {
        JsonText key = json_key(member);
        if (json_text_is(key, "units")) {
            if (json_kind(member) == JSON_KIND_TEXT && json_text_is(json_as_text(member), "meters"))
                continue;
            root->units = (DioUnits)json_as_choice(member, units, COUNT_OF(units), 0);
        } else if (notes && !json_text_is(key, "version")) {
            notes_add(notes, "unknown-key",
                      "%s: \"%s\" is not known, and does nothing; the keys are version and units",
                      root->file, key.chars);
        }
    }
}

bool project_root_read(const char *folder, Arena *arena, ProjectRoot *root, Notes *notes,
                       DioError *error) {
    *root = (ProjectRoot){.folder = path_real_folder(folder, arena)};
    const char *file = path_join(root->folder, PROJECT_FILE, arena);
    if (!file) return error_no_memory(error);
    if (file_stamp(file).kind == FILE_ABSENT) return true;
    root->file = file;
    Bytes text;
    if (!bounded_file_read(LARGEST_PROJECT_FILE, file, arena, &text, error)) return false;
    JsonDocument document;
    bool parsed = json_parse(&document, text, "mend it; {\"version\": 1} is enough", error);
    document.source = text;
    if (parsed) read_settings(json_root(&document), root, notes);
    bool valid = parsed && !document.failed;
    json_release(&document);
    if (!valid) error_prefix(error, file);
    return valid;
}
