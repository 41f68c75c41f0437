#include "core/watch_table.h"

#include "core/text_hash.h"

#include <stdlib.h>
#include <string.h>

static Watched **bucket_of(const WatchTable *table, const char *path) {
    return &table->buckets[text_hash(path) & (table->bucket_count - 1)];
}

Watched *watch_table_find(const WatchTable *table, const char *path) {
    Watched *found = table->buckets ? *bucket_of(table, path) : NULL;
    while (found && strcmp(found->path, path) != 0) found = found->next_in_bucket;
    return found;
}

static void link_in(WatchTable *table, Watched *watched) {
    Watched **bucket = bucket_of(table, watched->path);
    watched->next_in_bucket = *bucket;
    *bucket = watched;
}

static bool make_room(WatchTable *table) {
    if (!ARRAY_RESERVE(table->all, 1)) return false;
    if (table->all.count < table->bucket_count) return true;
    uint32_t count = table->bucket_count ? 2 * table->bucket_count : 64;
    Watched **buckets = calloc(count, sizeof(Watched *));
    if (!buckets) return false;
    free(table->buckets);
    table->buckets = buckets;
    table->bucket_count = count;
    for (uint32_t i = 0; i < table->all.count; i++) link_in(table, table->all.items[i]);
    return true;
}

Watched *watch_table_require(WatchTable *table, const char *path) {
    Watched *watched = watch_table_find(table, path);
    if (watched) return watched;
    size_t size = strlen(path) + 1;
    watched = make_room(table) ? calloc(1, sizeof *watched + size) : NULL;
    if (!watched) return NULL;
    memcpy(watched->path, path, size);
    link_in(table, watched);
    return table->all.items[table->all.count++] = watched;
}

void watch_table_remove(WatchTable *table, uint32_t index) {
    Watched *watched = table->all.items[index], **link = bucket_of(table, watched->path);
    while (*link != watched) link = &(*link)->next_in_bucket;
    *link = watched->next_in_bucket;
    table->all.items[index] = table->all.items[--table->all.count];
    free(watched);
}

void watch_table_release(WatchTable *table) {
    for (uint32_t i = 0; i < table->all.count; i++) free(table->all.items[i]);
    free(table->all.items);
    free(table->buckets);
}
