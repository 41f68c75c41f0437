#include "rows.h"

#include "content.h"

#include <stdlib.h>
#include <string.h>

enum { FOLDER_HEIGHT = 26, ASSET_HEIGHT = 42 };

typedef struct Builder {
    Rows *rows;
    const DioProject *project;
    bool has_memory;
} Builder;

// Where the start of a path is among the toggled ones, or would go.
static int find_toggled(const Rows *rows, const char *path, size_t length, bool *is_there) {
    int low = 0, high = rows->toggled_count;
    *is_there = false;
    while (low < high) {
        int middle = (low + high) / 2, order = strncmp(rows->toggled[middle], path, length);
        *is_there |= order == 0 && rows->toggled[middle][length] == '\0';
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_toggled(const Rows *rows, const char *path, size_t length) {
    bool is_there = false;
    find_toggled(rows, path, length, &is_there);
    return is_there;
}

static void toggle(Rows *rows, const char *path, size_t length) {
    bool is_there = false;
    int index = find_toggled(rows, path, length, &is_there);
    char **all = realloc(rows->toggled, (size_t)(rows->toggled_count + 1) * sizeof *all);
    if (!all) return;
    rows->toggled = all;
    if (is_there) {
        free(all[index]);
        memmove(all + index, all + index + 1,
                (size_t)(--rows->toggled_count - index) * sizeof *all);
        return;
    }
    char *copy = strndup(path, length);
    if (!copy) return;
    memmove(all + index + 1, all + index, (size_t)(rows->toggled_count++ - index) * sizeof *all);
    all[index] = copy;
}

void rows_toggle(Rows *rows, const Row *row) {
    const char *path = row->entry->path;
    toggle(rows, path, row->folder_length ? (size_t)row->folder_length : strlen(path));
}

void rows_open_above(Rows *rows, const DioProjectEntry *entry) {
    const char *path = (entry->source ? entry->source : entry)->path;
    if (entry->source && !is_toggled(rows, path, strlen(path))) toggle(rows, path, strlen(path));
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        if (is_toggled(rows, path, (size_t)(slash - path)))
            toggle(rows, path, (size_t)(slash - path));
    }
}

static void add(Builder *builder, Row row) {
    Rows *rows = builder->rows;
    if (rows->count == rows->capacity) {
        int capacity = 2 * rows->capacity + 64;
        Row *items = realloc(rows->items, (size_t)capacity * sizeof *items);
        builder->has_memory &= items != NULL;
        if (!items) return;
        rows->items = items;
        rows->capacity = capacity;
    }
    row.top = rows->height;
    row.height = row.folder_length ? FOLDER_HEIGHT : ASSET_HEIGHT;
    rows->height += row.height;
    rows->items[rows->count++] = row;
}

// A source that does not match shows too, above those of its products that do.
static void add_asset(Builder *builder, const DioProjectEntry *entry, int depth,
                      const char *search) {
    bool matches = search_matches(search, entry->path), shows = matches;
    for (int32_t i = 0; !shows && i < entry->product_count; i++)
        shows = search_matches(search, entry->products[i]->path);
    if (!shows) return;
    bool is_open = !matches || is_toggled(builder->rows, entry->path, strlen(entry->path));
    add(builder, (Row){.entry = entry,
                       .depth = depth,
                       .can_open = matches && entry->product_count > 0,
                       .is_open = is_open,
                       .has_failure = entry->error != NULL});
    for (int32_t i = 0; is_open && i < entry->product_count; i++) {
        const DioProjectEntry *product = entry->products[i];
        if (matches || search_matches(search, product->path))
            add(builder, (Row){.entry = product, .depth = depth + 1});
    }
}

static void add_contents(Builder *builder, int32_t first, int32_t end, size_t start, int depth);

// In the order of paths, all that is in a folder comes together. Gives the index after it.
static int32_t add_folder(Builder *builder, int32_t first, size_t length, int depth) {
    const DioProjectEntry *entry = dio_project_entry(builder->project, first), *next = entry;
    Row row = {.entry = entry,
               .folder_length = (int)length,
               .depth = depth,
               .can_open = true,
               .is_open = !is_toggled(builder->rows, entry->path, length)};
    int32_t end = first;
    while (next && strncmp(next->path, entry->path, length + 1) == 0) {
        row.has_failure |= next->error != NULL;
        next = dio_project_entry(builder->project, ++end);
    }
    add(builder, row);
    if (row.is_open) add_contents(builder, first, end, length + 1, depth + 1);
    return end;
}

// Folders, and then files. `start` is where their names begin in their paths.
static void add_contents(Builder *builder, int32_t first, int32_t end, size_t start, int depth) {
    for (int32_t i = first; i < end;) {
        const char *path = dio_project_entry(builder->project, i)->path;
        const char *slash = strchr(path + start, '/');
        i = slash ? add_folder(builder, i, (size_t)(slash - path), depth) : i + 1;
    }
    for (int32_t i = first; i < end; i++) {
        const DioProjectEntry *entry = dio_project_entry(builder->project, i);
        if (!entry->source && !strchr(entry->path + start, '/'))
            add_asset(builder, entry, depth, "");
    }
}

bool rows_build(Rows *rows, const DioProject *project, const char *search) {
    Builder builder = {rows, project, true};
    int32_t count = dio_project_entry_count(project);
    rows->count = rows->height = 0;
    if (!*search) add_contents(&builder, 0, count, 0, 0);
    for (int32_t i = 0; *search && i < count; i++) {
        const DioProjectEntry *entry = dio_project_entry(project, i);
        if (!entry->source) add_asset(&builder, entry, 0, search);
    }
    return builder.has_memory;
}

void rows_release(Rows *rows) {
    for (int i = 0; i < rows->toggled_count; i++) free(rows->toggled[i]);
    free(rows->toggled);
    free(rows->items);
    *rows = (Rows){0};
}

int rows_index_at(const Rows *rows, int y) {
    int low = 0, high = rows->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (rows->items[middle].top + rows->items[middle].height <= y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
