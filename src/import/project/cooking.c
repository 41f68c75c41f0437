#include "import/project/cooking.h"

#include "core/error.h"
#include "core/file_mark.h"
#include "core/file_steps.h"
#include "core/memory_use.h"
#include "core/path_parts.h"
#include "import/import.h"
#include "import/project/asset_id.h"
#include "import/project/inputs.h"
#include "import/project/kinds.h"
#include "import/project/names.h"
#include "import/project/owned.h"
#include "import/project/settings_text.h"
#include "import/project/stage.h"
#include "import/project/thing_ids.h"
#include "import/settings/advice.h"

// A larger source takes longer to cook than the disk does to answer.
enum { LARGEST_PUT_OFF = 1 << 20 };

typedef struct Encoded {
    Arena arena;
    Bytes bytes;
    uint64_t sum;
    bool must_write;
    DioError *error; // in the arena, if it failed and there was memory
} Encoded;

struct Cooking {
    const Source *source;
    const SourceOptions *options;
    Arena *arena;
    Record *record;
    DioError *error;
    Notes notes;
    Meta old, meta;
    Prefab *prefab;
    CookPlan plan;
    Encoded *encoded; // for each product
    bool has_names, is_overtaken;
    Stage stage;
    Owned owned;
};

static bool overtaken_by(Cooking *cooking, const char *path) {
    cooking->is_overtaken = true;
    return error_set(cooking->error, DIO_ERROR_IO,
                     "%s: it kept changing during the import; let its writer finish, and import "
                     "again",
                     path);
}

static bool read_meta(Cooking *cooking) {
    const Source *source = cooking->source;
    if (entry_holds_own_id(entry_kind_of_name(source->path))) {
        return error_set(cooking->error, DIO_ERROR_UNSUPPORTED,
                         "%s: it is one of the engine's own files, which load as they are; import "
                         "a glTF, OBJ or block model",
                         source->path);
    }
    if (!meta_read(source->path, cooking->arena, &cooking->old, &cooking->notes, cooking->error))
        return false;
    cooking->meta = cooking->old;
    cooking->meta.has_settings = true;
    cooking->record->id = cooking->old.id;
    bool keeps_settings = cooking->options->sets_only_new && cooking->old.has_settings;
    const char *set = keeps_settings ? NULL : cooking->options->set;
    return settings_set_from_text(&cooking->meta.settings, set, cooking->error) &&
           identity_settle(source->project, source->from_root, &cooking->meta, &cooking->notes,
                           cooking->error);
}

// An image's id is in its .meta, so that is an input too.
static bool link_images(Cooking *cooking, FileRecord *seen) {
    for (uint32_t i = 0; i < cooking->plan.link_count; i++) {
        CookLink *link = &cooking->plan.links[i];
        const char *meta = meta_path(link->path, cooking->arena);
        if (!meta) return false;
        file_record_add(seen, (SeenFile){meta, file_stamp(meta), .was_read = true});
        link->reference.path = path_between(cooking->source->output, link->path, cooking->arena);
        if (!link->reference.path || !asset_id_read(link->path, &link->reference.id)) return false;
    }
    return true;
}

static bool load(Cooking *cooking, FileRecord *seen) {
    ImportRequest request = {.path = cooking->source->path,
                             .jobs = cooking->options->jobs,
                             .settings = &cooking->meta.settings,
                             .is_for_cooking = true,
                             .files = {.record = seen, .limits = cooking->options->limits}};
    Prefab *prefab = cooking->prefab = import_prefab(&request, cooking->error);
    if (!prefab) return false;
    return (cook_plan(prefab, cooking->arena, &cooking->plan) && link_images(cooking, seen)) ||
           error_no_memory(cooking->error);
}

static bool check_inside(Cooking *cooking, SeenFiles files) {
    const char *root = cooking->source->project->root.folder;
    for (uint32_t i = 0; i < files.count && !cooking->options->allows_outside; i++) {
        if (!files.items[i].was_read || files.items[i].stamp.kind != FILE_REGULAR) continue;
        const char *real = files_holder((Files){0}, files.items[i].path, cooking->arena);
        if (!real) return error_no_memory(cooking->error);
        if (path_is_within(root, real)) continue;
        return error_set(cooking->error, DIO_ERROR_INVALID,
                         "it takes in %s, which is outside the project; move that in, or allow it "
                         "by importing the model yourself",
                         real);
    }
    return true;
}

// A file that was being written explains any failure to load it, so that comes first.
static bool load_settled(Cooking *cooking) {
    FileRecord seen;
    file_record_init(&seen);
    int64_t started = file_clock_after(cooking->source->path);
    bool loaded = load(cooking, &seen);
    SeenFiles files;
    bool listed = file_record_list(&seen, cooking->arena, &files);
    file_record_release(&seen);
    if (!listed) return error_no_memory(cooking->error);
    const char *unsettled = NULL;
    return inputs_take(cooking->source->folder, files, started, cooking->arena,
                       &cooking->record->inputs, &unsettled, cooking->error) &&
           (!unsettled || overtaken_by(cooking, unsettled)) && check_inside(cooking, files) &&
           loaded;
}

static bool give_ids(Cooking *cooking) {
    cooking->encoded = ARENA_NEW(cooking->arena, Encoded, cooking->plan.product_count);
    return (cooking->encoded &&
            things_give_ids(&cooking->meta, &cooking->plan, cooking->arena, &cooking->notes)) ||
           error_no_memory(cooking->error);
}

static bool needs_names(CookKind kind) { return kind == COOK_MATERIAL || kind == COOK_PREFAB; }

static void encode_some(void *context, uint32_t begin, uint32_t end) {
    const Cooking *cooking = context;
    for (uint32_t i = begin; i < end; i++) {
        if (needs_names(cooking->plan.things[i].kind) != cooking->has_names) continue;
        Encoded *encoded = &cooking->encoded[i];
        DioError error;
        if (cook_encode(&cooking->plan, i, &encoded->arena, &encoded->bytes, &error)) {
            encoded->sum = record_sum(encoded->bytes);
        } else if ((encoded->error = ARENA_NEW(&encoded->arena, DioError, 1))) {
            *encoded->error = error;
        }
    }
}

// The slow kinds need no names, so they are done before the folder is locked.
static bool encode(Cooking *cooking) {
    jobs_run(cooking->options->jobs, cooking->plan.product_count, 1, encode_some, cooking);
    for (uint32_t i = 0; i < cooking->plan.product_count; i++) {
        const Encoded *encoded = &cooking->encoded[i];
        if (encoded->sum || needs_names(cooking->plan.things[i].kind) != cooking->has_names)
            continue;
        if (!encoded->error) return error_no_memory(cooking->error);
        *cooking->error = *encoded->error;
        return false;
    }
    return true;
}

// The .meta of a copy lists the products of its original. They are its own only if they were
// copied along with it, into another folder.
static bool may_claim_listed(const Cooking *cooking) {
    const Source *source = cooking->source;
    return dio_id_equal(cooking->old.id, cooking->meta.id) ||
           strcmp(path_last_name(cooking->old.path), source->from_output) == 0;
}

// A robot.glb that takes the place of a deleted robot.obj takes its products' names too.
static bool read_last_record(const Source *source, Arena *arena, Record *last) {
    if (!record_read(record_path(source->output, source->from_output, arena), arena, last))
        return false;
    int length = (int)(path_ending(source->from_output) - source->from_output);
    for (size_t i = 0; i < COUNT_OF(source_endings) && last->products.count == 0; i++) {
        const char *other =
            arena_format(arena, "%.*s%s", length, source->from_output, source_endings[i]);
        const char *path = path_join(source->output, other, arena);
        const char *meta = path ? meta_path(path, arena) : NULL;
        if (!meta) return false;
        if (file_name_is_taken(path) || file_name_is_taken(meta)) continue;
        if (!record_read(record_path(source->output, other, arena), arena, last)) return false;
    }
    return true;
}

static bool find_owned(Cooking *cooking) {
    const Source *source = cooking->source;
    Arena *arena = cooking->arena;
    Record last;
    if (!read_last_record(source, arena, &last)) return error_no_memory(cooking->error);
    Claims claims = {source->output, source->folder, last.products,
                     may_claim_listed(cooking) ? &cooking->old : &(Meta){0},
                     cooking->record->inputs};
    Owned *owned = &cooking->owned;
    if (!owned_find(&claims, arena, owned, cooking->error)) return false;
    if (!owned->has_unrecorded) return true;
    // The .meta is about to change, and must not take with it the only word of these files.
    last = (Record){.source = source->from_output, .kind = DIO_ENTRY_SOURCE};
    if (!(last.products.items = ARENA_NEW(arena, RecordedFile, owned->count)))
        return error_no_memory(cooking->error);
    for (uint32_t i = 0; i < owned->count; i++)
        last.products.items[last.products.count++] = owned->files[i].file;
    return stage_save_record(&cooking->stage, &last, cooking->error);
}

static bool give_names(Cooking *cooking) {
    cooking->has_names = true;
    return (products_give_names(cooking->source->path, &cooking->meta, &cooking->plan,
                                owned_name_is_free, &cooking->owned, cooking->arena,
                                &cooking->notes) &&
            !cooking->owned.out_of_memory) ||
           error_no_memory(cooking->error);
}

static void list_product(Cooking *cooking, uint32_t index) {
    Encoded *encoded = &cooking->encoded[index];
    Thing *thing = &cooking->meta.things[index];
    OwnedFile *there = owned_file(&cooking->owned, thing->file);
    bool differs = !there || there->file.sum != encoded->sum;
    encoded->must_write = differs || cooking->options->force;
    if (thing->kind == COOK_IMAGE) thing->sum = encoded->sum;
    if (there) there->is_still_wanted = true;
    if (there && there->is_edited && differs) {
        notes_add(&cooking->notes, "edit-replaced",
                  "\"%s\" had been edited, and the import has replaced it; change the source or "
                  "its settings, override it in a scene, or edit a copy",
                  thing->file);
    }
    cooking->record->products.items[cooking->record->products.count++] =
        (RecordedFile){thing->file, there ? there->file.mark : 0, encoded->sum};
}

static bool list_changes(Cooking *cooking) {
    Record *record = cooking->record;
    const Owned *owned = &cooking->owned;
    record->products.items = ARENA_NEW(cooking->arena, RecordedFile, cooking->plan.product_count);
    record->stale.items = ARENA_NEW(cooking->arena, RecordedFile, owned->count);
    if (!record->products.items || !record->stale.items) return error_no_memory(cooking->error);
    for (uint32_t i = 0; i < cooking->plan.product_count; i++) list_product(cooking, i);
    for (const OwnedFile *file = owned->files; file < owned->files + owned->count; file++) {
        if (file->is_still_wanted) continue;
        if (file->is_edited) {
            notes_add(&cooking->notes, "edit-kept",
                      "\"%s\" is no longer a product, but has been edited, so it is left for you "
                      "to delete",
                      file->file.path);
        } else {
            record->stale.items[record->stale.count++] = file->file;
        }
    }
    return !owned->out_of_memory || error_no_memory(cooking->error);
}

static bool list_notes(Cooking *cooking) {
    const Prefab *prefab = cooking->prefab;
    Record *record = cooking->record;
    bool is_in_pixels = cooking->source->project->root.units == DIO_UNITS_PIXELS;
    settings_advise(prefab, &cooking->meta.settings, is_in_pixels, &cooking->notes);
    if (!notes_finish(&cooking->notes)) return error_no_memory(cooking->error);
    uint32_t count = prefab->note_count + cooking->notes.count;
    if (!(record->notes = ARENA_NEW(cooking->arena, DioNote, count)))
        return error_no_memory(cooking->error);
    for (uint32_t i = 0; i < count; i++) {
        DioNote note = i < prefab->note_count ? prefab->notes[i]
                                              : cooking->notes.items[i - prefab->note_count];
        note.message = arena_copy_text(cooking->arena, note.message, strlen(note.message));
        if (!note.message) return error_no_memory(cooking->error);
        record->notes[record->note_count++] = note;
    }
    return true;
}

static bool save_meta(Cooking *cooking) {
    MetaSaving saving = meta_save(cooking->source->path, &cooking->old, &cooking->meta,
                                  cooking->arena, cooking->error);
    if (saving == META_OVERTAKEN) return overtaken_by(cooking, "its .meta");
    cooking->record->id = saving == META_SAVED ? cooking->meta.id : cooking->old.id;
    cooking->record->basis = source_basis(cooking->source, cooking->options, cooking->meta.sum);
    return saving == META_SAVED;
}

static bool has_changes(const Cooking *cooking) {
    for (uint32_t i = 0; i < cooking->plan.product_count; i++) {
        if (cooking->encoded[i].must_write) return true;
    }
    return cooking->record->stale.count > 0;
}

// The prefab is replaced whenever anything is, since that is what commits the rest.
static bool stage_products(Cooking *cooking) {
    RecordedFile *products = cooking->record->products.items;
    uint32_t last = cooking->plan.product_count - 1;
    bool staged = stage_add_prefab(&cooking->stage, &products[last], cooking->encoded[last].bytes,
                                   cooking->error);
    for (uint32_t i = 0; staged && i < last; i++) {
        Bytes bytes = cooking->encoded[i].bytes;
        staged = !cooking->encoded[i].must_write ||
                 stage_add(&cooking->stage, &products[i], bytes, cooking->error);
    }
    return staged;
}

// The .meta goes before the commit: ids that are saved but not yet used do no harm.
static bool write_all(Cooking *cooking) {
    Record *record = cooking->record;
    record->path = cooking->meta.path;
    if (!has_changes(cooking))
        return save_meta(cooking) && stage_save_record(&cooking->stage, record, cooking->error);
    const char *prefab = record->products.items[record->products.count - 1].path;
    return stage_products(cooking) && save_meta(cooking) &&
           stage_add_record(&cooking->stage, record, cooking->error) &&
           stage_commit(&cooking->stage, prefab, cooking->error);
}

// Another import may have put newer products in place while this one waited for the folder.
static bool is_still_wanted(Cooking *cooking) {
    const Source *source = cooking->source;
    Bytes meta;
    uint64_t sum = 0;
    if (!meta_read_bytes(source->path, cooking->arena, &meta, &sum, cooking->error)) return false;
    return (sum == cooking->old.sum &&
            inputs_compare(source->folder, cooking->record->inputs) != FILES_CHANGED) ||
           overtaken_by(cooking, source->path);
}

static bool put_in_place(Cooking *cooking) {
    if (!stage_open(&cooking->stage, cooking->source->output, cooking->arena, cooking->error))
        return false;
    bool done = is_still_wanted(cooking) && find_owned(cooking) && give_names(cooking) &&
                encode(cooking) && list_changes(cooking) && list_notes(cooking) &&
                write_all(cooking);
    stage_close(&cooking->stage);
    return done;
}

// As far as a glance tells.
static bool is_small_and_new(const Cooking *cooking, const char *record) {
    size_t bytes = arena_bytes(&cooking->prefab->arena);
    for (uint32_t i = 0; i < cooking->plan.product_count; i++)
        bytes += cooking->encoded[i].bytes.size;
    return bytes <= LARGEST_PUT_OFF && !file_name_is_taken(record);
}

bool cooking_stage_newcomer(Cooking *cooking, const Stage *stage, Bytes *meta) {
    Record *record = cooking->record;
    cooking->stage = *stage;
    cooking->stage.arena = cooking->arena;
    if (!is_still_wanted(cooking) || !find_owned(cooking) || cooking->owned.count > 0 ||
        !give_names(cooking) || !encode(cooking) || !list_changes(cooking) || !list_notes(cooking))
        return false;
    for (uint32_t i = 0; i < record->products.count; i++) {
        if (!stage_add(&cooking->stage, &record->products.items[i], cooking->encoded[i].bytes,
                       cooking->error))
            return false;
    }
    if (meta_draft(cooking->source->path, &cooking->old, &cooking->meta, cooking->arena, meta,
                   cooking->error) != META_SAVED)
        return false;
    record->path = cooking->meta.path;
    record->id = cooking->meta.id;
    record->basis = source_basis(cooking->source, cooking->options, cooking->meta.sum);
    return stage_add_newcomer(&cooking->stage, record, cooking->error);
}

void cooking_release(Cooking *cooking) {
    for (uint32_t i = 0; cooking->encoded && i < cooking->plan.product_count; i++)
        arena_release(&cooking->encoded[i].arena);
    prefab_destroy(cooking->prefab);
}

CookingEnd source_cook(const Source *source, const SourceOptions *options, Arena *arena,
                       Record *record, Cooking **put_off, DioError *error) {
    *record = (Record){.source = source->from_output, .kind = DIO_ENTRY_SOURCE};
    const char *path = record_path(source->output, source->from_output, arena);
    Cooking *cooking = path ? ARENA_NEW(arena, Cooking, 1) : NULL;
    if (!cooking) return (void)error_no_memory(error), COOKING_FAILED;
    *cooking = (Cooking){source, options, arena, record, error, .notes = {.arena = arena}};
    bool done = read_meta(cooking) && load_settled(cooking) && give_ids(cooking) && encode(cooking);
    if (done && put_off && is_small_and_new(cooking, path)) {
        *put_off = cooking;
        return COOKING_PUT_OFF;
    }
    done = done && put_in_place(cooking);
    cooking_release(cooking);
    return done ? COOKING_DONE : cooking->is_overtaken ? COOKING_OVERTAKEN : COOKING_FAILED;
}
