#include "game/reload/tracked.h"

#include "game/reload/reimport.h"

#include <stdlib.h>
#include <string.h>

Tracked *tracked_create(const AssetRevision *revision, const struct Confinement *confinement) {
    Tracked *tracked = calloc(1, sizeof *tracked);
    if (!tracked) return NULL;
    const ImportRequest *request = source_copy_request(revision->content.request, &tracked->arena);
    if (!request || !file_set_fill(&tracked->loaded, revision->content.files)) {
        tracked_destroy(tracked, NULL);
        return NULL;
    }
    tracked->asset = revision->asset;
    tracked->number = revision->number;
    tracked->source = (AssetSource){.type = revision->content.type, .request = *request};
    tracked->source.request.files.confinement = confinement;
    return tracked;
}

static void discard(Reread *reread) {
    if (reread) content_destroy(reread->content);
    free(reread);
}

void tracked_supersede(Reread **older, Reread *newer) {
    if (*older && !newer->content.data) {
        newer->content = (*older)->content;
        (*older)->content = (AssetContent){0};
    }
    if (*older && !newer->notes[0]) memcpy(newer->notes, (*older)->notes, sizeof newer->notes);
    discard(*older);
    *older = newer;
}

void tracked_destroy(Tracked *tracked, Watch *watch) {
    discard(tracked->posted);
    discard(tracked->made);
    file_set_clear(&tracked->loaded, watch);
    file_set_clear(&tracked->tried, watch);
    file_set_clear(&tracked->sources, watch);
    arena_release(&tracked->arena);
    free(tracked);
}

// A mod could name any file as its prefab's source, so a confined game imports nothing.
static void import_again(Tracked *tracked, Watch *watch) {
    if (tracked->source.request.files.confinement) return;
    Reread *reread = calloc(1, sizeof *reread);
    if (!reread) return;
    reread->asset = tracked->asset;
    reimport(&tracked->source.request, &tracked->sources, watch, reread);
    if (reread->error.code != DIO_OK || reread->notes[0])
        tracked_supersede(&tracked->made, reread);
    else
        discard(reread);
}

bool tracked_watch(Tracked *tracked, Watch *watch) {
    if (!file_set_watch(&tracked->loaded, watch)) return false;
    if (!tracked->was_imported) import_again(tracked, watch);
    tracked->was_imported = true;
    return file_set_watch(&tracked->tried, watch) && file_set_watch(&tracked->sources, watch);
}

static void read_again(Tracked *tracked, Watch *watch) {
    Reread *reread = calloc(1, sizeof *reread);
    if (!reread) return;
    FileRecord record;
    file_record_init(&record);
    AssetSource source = tracked->source;
    source.request.files.record = &record;
    reread->asset = tracked->asset;
    reread->content = source_read(&source, &reread->error);
    if (reread->content.data) reread->error.code = DIO_OK;
    file_set_clear(&tracked->tried, watch);
    SeenFiles wanted;
    if (file_record_list(&record, &tracked->tried.arena, &wanted))
        (void)file_set_fill(&tracked->tried, wanted);
    file_record_release(&record);
    // A file that changed under the read will be told of again, when it has settled.
    if (file_set_is_as_read(&tracked->tried))
        tracked_supersede(&tracked->made, reread);
    else
        discard(reread);
}

// What an import writes is told of like any other change.
void tracked_catch_up(Tracked *tracked, Watch *watch) {
    if (file_set_has_changed(&tracked->sources, watch)) import_again(tracked, watch);
    if (file_set_has_changed(&tracked->loaded, watch) ||
        file_set_has_changed(&tracked->tried, watch))
        read_again(tracked, watch);
}
