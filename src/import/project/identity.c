#include "import/project/identity.h"

const Survey *run_project_survey(RunProject *project, DioError *error) {
    pthread_mutex_lock(&project->lock);
    if (!project->is_surveyed) {
        project->is_surveyed =
            survey_take(project->root.folder, NULL, &project->arena, &project->survey, error);
    }
    const Survey *survey = project->is_surveyed ? &project->survey : NULL;
    pthread_mutex_unlock(&project->lock);
    return survey;
}

bool identity_is_same_place(const ProjectRoot *root, const char *recorded, const char *path) {
    size_t length = strlen(path), whole = strlen(recorded);
    if (root->file || whole <= length) return strcmp(recorded, path) == 0;
    return recorded[whole - length - 1] == '/' && strcmp(recorded + whole - length, path) == 0;
}

// Of those that have an id, it stays with the one that has not moved, or else with the first.
static const char *find_original(const Survey *survey, const ProjectRoot *root, DioId id,
                                 const char *path) {
    uint32_t count = 0;
    Surveyed *const *holders = survey_find_id(survey, id, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (identity_is_same_place(root, holders[i]->imported_as, holders[i]->path))
            return strcmp(holders[i]->path, path) == 0 ? NULL : holders[i]->path;
    }
    return count > 0 && strcmp(holders[0]->path, path) < 0 ? holders[0]->path : NULL;
}

bool identity_settle(RunProject *project, const char *path, Meta *meta, Notes *notes,
                     DioError *error) {
    if (!id_is_null(meta->id)) {
        if (identity_is_same_place(&project->root, meta->path, path)) return true;
        const Survey *survey = run_project_survey(project, error);
        if (!survey) return false;
        const char *original = find_original(survey, &project->root, meta->id, path);
        meta->path = path;
        if (!original) return true;
        notes_add(notes, "copied", "its .meta was a copy of that of \"%s\", so it has new ids",
                  original);
        meta->thing_count = meta->product_count = meta->orphan_count = 0;
    }
    meta->id = id_random();
    meta->path = path;
    return true;
}
