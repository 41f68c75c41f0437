#include "copy_plan.h"

#include "copying.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct Planner {
    CopyPlan *plan;
    const char *root;
    DioError *error;
} Planner;

static int folder_length(const char *path) { return (int)(file_name_of(path) - path); }

static int stem_length(const char *path) {
    const char *dot = strrchr(file_name_of(path), '.');
    return (int)(dot ? (size_t)(dot - path) : strlen(path));
}

static bool are_one_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

// These two give -1 if there is none.
static int find_copy_of(const CopyPlan *plan, const char *from) {
    for (int i = 0; i < plan->file_count; i++) {
        if (are_one_file(plan->files[i].from, from)) return i;
    }
    return -1;
}

static int find_copy_at(const CopyPlan *plan, const char *to) {
    for (int i = 0; i < plan->file_count; i++) {
        if (strcmp(plan->files[i].to, to) == 0) return i;
    }
    return -1;
}

// Tidies `to`.
static bool can_go(const Planner *planner, const char *from, Path *to) {
    Path wanted = *to;
    DioError why_not;
    if (!path_from_typed(planner->root, wanted.text, "", to, &why_not)) return false;
    int other = find_copy_at(planner->plan, to->text);
    return other < 0 || are_one_file(planner->plan->files[other].from, from);
}

static bool add_file(Planner *planner, const char *from, const char *to) {
    CopyPlan *plan = planner->plan;
    if (find_copy_at(plan, to) >= 0) return true;
    CopiedFile *files = realloc(plan->files, (size_t)(plan->file_count + 1) * sizeof *files);
    if (!files) return fail_for_memory(planner->error);
    plan->files = files;
    files[plan->file_count] = (CopiedFile){.from = from, .to = strdup(to)};
    if (!files[plan->file_count].to) return fail_for_memory(planner->error);
    plan->file_count++;
    return true;
}

// With all escaped that any of the formats could misread. NULL if there is no memory.
static char *uri_between(const char *file, const char *target) {
    size_t shared = 0;
    for (size_t i = 0; file[i] && file[i] == target[i]; i++) {
        if (file[i] == '/') shared = i + 1;
    }
    char *uri = malloc(3 * (strlen(file) + strlen(target)) + 1), *end = uri;
    if (!uri) return NULL;
    for (const char *c = file + shared; (c = strchr(c, '/')); c++) end = stpcpy(end, "../");
    for (const unsigned char *c = (const unsigned char *)target + shared; *c; c++) {
        bool is_plain = (*c < 0x80 && isalnum(*c)) || strchr("/._-", *c);
        end += snprintf(end, 4, is_plain ? "%c" : "%%%02X", *c);
    }
    *end = '\0';
    return uri;
}

static bool add_respelling(Planner *planner, int holder, const char *text, int length,
                           const char *base, const char *to) {
    CopyPlan *plan = planner->plan;
    Respelling *all =
        realloc(plan->respellings, (size_t)(plan->respelling_count + 1) * sizeof *all);
    if (!all) return fail_for_memory(planner->error);
    plan->respellings = all;
    Respelling *added = &all[plan->respelling_count++];
    *added = (Respelling){holder, strndup(text, (size_t)length), uri_between(base, to)};
    return (added->old_text && added->new_text) || fail_for_memory(planner->error);
}

// What is looked for beside the model may be written in one of its MTL files, or of its parents.
// A block model's paths count from the model, and may lack their endings.
static bool respell(Planner *planner, int referrer, const char *text, const char *to) {
    const CopyPlan *plan = planner->plan;
    bool done = true;
    for (int i = 0; done && i < plan->file_count; i++) {
        const CopiedFile *file = &plan->files[i];
        bool is_block = path_ends_with(file->from, ".json");
        if (i != referrer && (referrer != 0 || !(is_block || path_ends_with(file->from, ".mtl"))))
            continue;
        const char *base = is_block ? plan->files[0].to : file->to;
        done = add_respelling(planner, i, text, (int)strlen(text), base, to) &&
               (!is_block || add_respelling(planner, i, text, stem_length(text), base, to));
    }
    return done;
}

// In a folder named after the model. It keeps its name, by which a texture's .mcmeta is found.
static bool find_other_place(Planner *planner, const char *from, Path *to) {
    const char *model = planner->plan->files[0].to;
    for (int tried = 1; tried <= planner->plan->file_count + 1; tried++) {
        char number[16] = "";
        if (tried > 1) snprintf(number, sizeof number, "_%d", tried);
        if (path_format(to, "%.*s_files%s/%s", stem_length(model), model, number,
                        file_name_of(from) + strspn(file_name_of(from), ".")) &&
            can_go(planner, from, to))
            return true;
    }
    return fail_with(planner->error, DIO_ERROR_ARGUMENT,
                     "There is no place for %s beside that. Choose another folder.", from);
}

// Its path from the referrer's folder, if that alone will find it again; otherwise NULL.
static const char *steady_path(const DioReference *reference) {
    const char *text = reference->text;
    int length = folder_length(reference->referrer);
    if (*text == '/' || *text == '\\' || strchr(text, ':') ||
        strncmp(reference->path, reference->referrer, (size_t)length) != 0)
        return NULL;
    const char *path = reference->path + length, *rest = path;
    while (strncmp(rest, "../", 3) == 0) rest += 3;
    return strstr(rest, "/../") ? NULL : path;
}

// An OBJ may find its MTL file by its own name alone, so the two are renamed together.
static bool is_namesake(const CopyPlan *plan, const DioReference *reference) {
    const char *model = plan->files[0].from;
    size_t stem = (size_t)stem_length(model);
    return strncasecmp(reference->path, model, stem) == 0 &&
           strcasecmp(reference->path + stem, ".mtl") == 0 &&
           strcmp(file_name_of(model), file_name_of(plan->files[0].to)) != 0;
}

static bool place_beside(Planner *planner, int referrer, const DioReference *reference) {
    const char *beside = planner->plan->files[referrer].to, *path = steady_path(reference);
    bool is_renamed = referrer == 0 && is_namesake(planner->plan, reference);
    Path to;
    bool fits = is_renamed
                    ? path_format(&to, "%.*s.mtl", stem_length(beside), beside)
                    : path && path_format(&to, "%.*s%s", folder_length(beside), beside, path);
    fits = fits && can_go(planner, reference->path, &to);
    return (fits || find_other_place(planner, reference->path, &to)) &&
           add_file(planner, reference->path, to.text) &&
           ((fits && !is_renamed) || respell(planner, referrer, reference->text, to.text));
}

// A block model looks in the resource pack around its last folder "models", and then beside itself.
static bool place_in_pack(Planner *planner, const DioReference *reference) {
    const char *model = planner->plan->files[0].to, *models = NULL;
    for (const char *c = model + strlen(planner->root); *c; c++) {
        if (strncasecmp(c, "/models/", strlen("/models/")) == 0) models = c;
    }
    const char *path = reference->path + folder_length(reference->referrer);
    int pack_folders = strncmp(path, "../", 3) == 0 ? 3 : 1; // "../mod/textures/", or "textures/"
    const char *name = path;
    for (int i = 0; i < pack_folders && strchr(name, '/'); i++) name = strchr(name, '/') + 1;
    Path to;
    bool fits = models && path_format(&to, "%.*s/%s", (int)(models - model), model, path) &&
                can_go(planner, reference->path, &to);
    fits = fits || (path_format(&to, "%.*s%s", folder_length(model), model, name) &&
                    can_go(planner, reference->path, &to));
    if (fits) return add_file(planner, reference->path, to.text);
    return fail_with(planner->error, DIO_ERROR_ARGUMENT,
                     "There is no place for %s beside that. Choose a path as in a resource pack, "
                     "such as assets/minecraft/models/%s.",
                     reference->path, file_name_of(model));
}

bool copy_plan_make(CopyPlan *plan, const char *root, const char *source,
                    const DioReferences *references, const char *typed, DioError *error) {
    *plan = (CopyPlan){0};
    Planner planner = {plan, root, error};
    Path to;
    bool done = path_from_typed(root, typed, source + stem_length(source), &to, error) &&
                add_file(&planner, source, to.text);
    for (int32_t i = 0; done && i < references->count; i++) {
        const DioReference *reference = &references->items[i];
        int referrer = find_copy_of(plan, reference->referrer);
        done = referrer < 0 ? place_in_pack(&planner, reference)
                            : place_beside(&planner, referrer, reference);
    }
    for (int i = 0; done && i < plan->file_count; i++) done = copying_survey(plan, i, error);
    return done;
}

void copy_plan_release(CopyPlan *plan) {
    for (int i = 0; i < plan->file_count; i++) {
        free(plan->files[i].origin);
        free(plan->files[i].to);
    }
    for (int i = 0; i < plan->respelling_count; i++) {
        free(plan->respellings[i].old_text);
        free(plan->respellings[i].new_text);
    }
    free(plan->files);
    free(plan->respellings);
    *plan = (CopyPlan){0};
}

int copy_plan_count_replaced(const CopyPlan *plan) {
    int count = 0;
    for (int i = 0; i < plan->file_count; i++) count += plan->files[i].occupant == OCCUPANT_OTHER;
    return count;
}
