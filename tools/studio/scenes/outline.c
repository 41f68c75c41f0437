#include "outline.h"

#include "editor.h"
#include "list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void forget_rows(Outline *outline) {
    while (outline->row_count > 0) free(outline->rows[--outline->row_count].target);
}

void outline_release(Outline *outline) {
    forget_rows(outline);
    free(outline->rows);
    free(outline->folds);
}

static int find_fold(const Outline *outline, DioId item) {
    int at = 0;
    while (at < outline->fold_count && !dio_id_equal(outline->folds[at].item, item)) at++;
    return at;
}

static Fold fold_of(const Outline *outline, DioId item) {
    int at = find_fold(outline, item);
    return at < outline->fold_count ? outline->folds[at] : (Fold){.item = item};
}

void outline_fold(SceneEditor *editor, Fold fold) {
    Outline *outline = &editor->outline;
    int at = find_fold(outline, fold.item);
    Fold *folds =
        list_make_room(editor->studio, outline->folds, sizeof *folds, at, &outline->fold_capacity);
    if (!folds) return;
    outline->folds = folds;
    outline->fold_count += at == outline->fold_count;
    folds[at] = fold;
    outline->is_stale = true;
}

void outline_reveal_selection(SceneEditor *editor) {
    const DioSceneItem *item = editor_selected_item(editor);
    if (!item) return;
    editor->outline.wants_scroll = true;
    Fold fold = fold_of(&editor->outline, item->id);
    if (editor->selected.target[0]) outline_fold(editor, (Fold){item->id, fold.is_closed, true});
    while ((item = dio_scene_file_find(editor->scene, item->parent))) {
        fold = fold_of(&editor->outline, item->id);
        if (fold.is_closed) outline_fold(editor, (Fold){item->id, false, fold.shows_parts});
    }
}

// NULL if there is no memory.
static Row *add_row(SceneEditor *editor, const DioSceneItem *item, const char *name) {
    Outline *outline = &editor->outline;
    Row *rows = list_make_room(editor->studio, outline->rows, sizeof *rows, outline->row_count,
                               &outline->row_capacity);
    if (!rows) return NULL;
    outline->rows = rows;
    Row *row = &rows[outline->row_count++];
    *row = (Row){fold_of(outline, item->id), item->kind, .depth = item->depth};
    snprintf(row->name, sizeof row->name, "%s", name);
    return row;
}

static void add_parts(SceneEditor *editor, const DioSceneItem *item) {
    Outline *outline = &editor->outline;
    int first = outline->row_count;
    const DioSceneTarget *target = NULL;
    for (int32_t i = 0; (target = dio_scene_file_target(editor->scene, item->id, i)); i++) {
        Row *row = add_row(editor, item, target->name);
        if (!row) return;
        row->depth += 1 + target->depth;
        row->target = list_copy_text(editor->studio, target->target);
        if (row->target) continue;
        outline->row_count--;
        return;
    }
    const DioSceneValue *value = NULL;
    for (int32_t i = 0; (value = dio_scene_file_value(editor->scene, item->id, i)); i++) {
        for (Row *row = outline->rows + first; row < outline->rows + outline->row_count; row++)
            row->is_overridden |= !value->is_orphan && strcmp(row->target, value->target) == 0;
    }
}

static bool has_problem(const DioSceneFile *scene, DioId item) {
    const DioSceneProblem *problem = NULL;
    for (int32_t i = 0; (problem = dio_scene_file_problem(scene, i)); i++) {
        if (dio_id_equal(problem->item, item)) break;
    }
    return problem != NULL;
}

void outline_update(SceneEditor *editor) {
    if (!editor->outline.is_stale) return;
    editor->outline.is_stale = false;
    forget_rows(&editor->outline);
    int32_t deepest = INT32_MAX;
    const DioSceneItem *item = NULL;
    for (int32_t i = 0; (item = dio_scene_file_item(editor->scene, i)); i++) {
        if (item->depth > deepest) continue;
        Row *row = add_row(editor, item, item_label(item));
        if (!row) return;
        const DioSceneItem *next = dio_scene_file_item(editor->scene, i + 1);
        row->has_children = next && next->depth > item->depth;
        row->has_problem = has_problem(editor->scene, item->id);
        deepest = row->fold.is_closed ? item->depth : INT32_MAX;
        if (row->fold.shows_parts) add_parts(editor, item);
    }
}
