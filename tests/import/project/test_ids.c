// Ids through re-exports, moves and copies; the references that use them; and the listing.
#include "workshop.h"

#include "core/path_parts.h"
#include "import/project/asset_id.h"
#include "import/project/matching.h"
#include "import/project/references.h"
#include "import/project/run.h"

#include <diorama/project.h>

#include <math.h>

static DioId node_id(Workshop *shop, const char *name) {
    const Prefab *prefab = shop_load(shop, "yard.dioprefab");
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        if (strcmp(prefab->nodes[i].name, name) == 0) return prefab->node_ids[i];
    }
    fail_msg("there is no node %s", name);
    return (DioId){{0}};
}

static DioId file_id(Workshop *shop, const char *name) {
    DioProject *project = dio_project_open(shop_path(shop, ""), NULL, NULL);
    const DioProjectEntry *entry = dio_project_find(project, name);
    DioId id = entry ? entry->id : (DioId){{0}};
    dio_project_destroy(project);
    if (id_is_null(id)) fail_msg("%s has no id", name);
    return id;
}

static DioId id_of(Workshop *shop, const char *name) {
    return strchr(name, '.') ? file_id(shop, name) : node_id(shop, name);
}

static const char *import_notes(Workshop *shop, const char *code) {
    return notes_of(shop, shop->result->notes, shop->result->note_count, code);
}

WORKSHOP_TEST(r2_ids_follow_things_through_two_real_re_exports) {
    // What each thing is called in each export, as exports/build.py edits them.
    static const char *const names[][3] = {
        {"House", "Barn", "Barn"},
        {"Door", "Gate", "Wicket"},
        {"Roof", "Roof", "Attic"},
        {"CrateA", "CrateB", "CrateB"},
        {"CrateB", "CrateA", "CrateA"},
        {"Lamp", "Lamp", "Lamp"},
        {"Spawn", "Spawn", "Spawn"},
        {"Well", NULL, "Well"},
        {NULL, "Anvil", "Anvil"},
        {"yard.glb", "yard.glb", "yard.glb"},
        {"yard.dioprefab", "yard.dioprefab", "yard.dioprefab"},
        {"yard_Door_0.diomesh", "yard_Gate_0.diomesh", "yard_Wicket_0.diomesh"},
        {"yard_Roof_0.diomesh", "yard_Roof_0.diomesh", "yard_Attic_0.diomesh"},
        {"yard_Crate_0.diomesh", "yard_Crate_0.diomesh", "yard_Lamp_0.diomesh"},
        {"yard_Lamp_0.diomesh", "yard_Lamp_0.diomesh", "yard_Crate_0.diomesh"},
        {"yard_Well_0.diomesh", NULL, "yard_Well_0.diomesh"},
        {NULL, "yard_Anvil_0.diomesh", "yard_Anvil_0.diomesh"},
        {"yard_m0.diomat", "yard_m0.diomat", "yard_m1.diomat"},
        {"yard_m1.diomat", "yard_m1.diomat", "yard_m0.diomat"},
        {"yard_0.png", "yard_0.png", "yard_0.png"},
        {"yard_Open.dioclip", "yard_Unlock.dioclip", "yard_Swing.dioclip"},
        {"yard_Swing.dioclip", "yard_Swing.dioclip", "yard_Unlock.dioclip"},
    };
    DioId ids[COUNT_OF(names)] = {0};
    for (int export = 0; export < 3; export ++) {
        shop_export(shop, export + 1, "yard.glb");
        shop_import(shop, "yard.glb");
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (!names[i][export]) continue;
            DioId id = id_of(shop, names[i][export]);
            for (size_t other = 0; other < COUNT_OF(names); other++) {
                if (other != i) assert_false(dio_id_equal(id, ids[other]));
            }
            if (!id_is_null(ids[i]) && !dio_id_equal(id, ids[i]))
                fail_msg("%s lost its id in export %d", names[i][export], export + 1);
            ids[i] = id;
        }
        DioProject *project = dio_project_open(shop_path(shop, ""), NULL, NULL);
        const DioProjectEntry *source = dio_project_find(project, "yard.glb");
        assert_int_equal(source->orphan_count, export == 1 ? 2 : 0);
        if (export == 1) {
            assert_string_equal(source->orphans[1].kind, "node");
            assert_string_equal(source->orphans[1].name, "Well");
            assert_same_id(source->orphans[1].id, ids[7]);
            assert_contains(import_notes(shop, "orphan"), "node \"Well\"");
            assert_contains(import_notes(shop, "orphan"), "mesh \"yard_Well_0.diomesh\"");
        }
        dio_project_destroy(project);
    }
}

#define NODE(text, shows, place, above)                                                            \
    { .kind = COOK_NODE, .name = (text), .content = (shows), .pose = (place), .parent = (above) }
#define TOP NO_INDEX

// `wanted` has, for each new thing, the digit of the old one that it is, or a dash.
static void check_match(const Thing *olds, uint32_t old_count, const Thing *news,
                        const char *wanted) {
    Arena arena = {0};
    ThingList before = {.things = olds, .count = old_count};
    ThingList after = {.things = news, .count = (uint32_t)strlen(wanted)};
    char got[16] = "";
    assert_true(things_match(&before, &after, &arena));
    for (uint32_t i = 0; i < after.count; i++)
        got[i] = (char)(after.partners[i] == NO_INDEX ? '-' : '0' + after.partners[i]);
    arena_release(&arena);
    assert_string_equal(got, wanted);
}

TEST(r2_what_is_in_doubt_is_not_guessed) {
    const Thing twins[] = {NODE("A", 7, 1, TOP), NODE("B", 7, 2, TOP), NODE("Exit", 0, 3, TOP)};
    // Renamed and moved twins could be either; an empty that is another in both ways is another.
    check_match(twins, 3,
                (Thing[]){NODE("C", 7, 4, TOP), NODE("D", 7, 5, TOP), NODE("Start", 0, 6, TOP)},
                "---");
    // One of two twins is left, with a new name in a new place.
    check_match(twins, 2, (Thing[]){NODE("C", 7, 4, TOP)}, "-");
    // Renamed and edited at once.
    check_match(twins, 1, (Thing[]){NODE("C", 8, 1, TOP)}, "-");
}

TEST(r2_names_hold_unless_content_proves_otherwise) {
    const Thing row[] = {NODE("A", 7, 1, TOP), NODE("B", 7, 2, TOP), NODE("C", 7, 3, TOP)};
    // Twins that each move into the next one's place.
    check_match(row, 3, (Thing[]){NODE("A", 7, 2, TOP), NODE("B", 7, 3, TOP), NODE("C", 7, 4, TOP)},
                "012");
    // The first is deleted, and the others are numbered again.
    check_match(row, 3, (Thing[]){NODE("A", 7, 2, TOP), NODE("B", 7, 3, TOP)}, "12");
    // Duplicated as a spare, and then edited.
    check_match(row, 1, (Thing[]){NODE("Spare", 7, 1, TOP), NODE("A", 8, 1, TOP)}, "-0");
    // Two that differ hand their names on to a newcomer.
    const Thing pair[] = {NODE("A", 7, 1, TOP), NODE("B", 8, 2, TOP)};
    check_match(pair, 2,
                (Thing[]){NODE("Z", 7, 1, TOP), NODE("A", 8, 2, TOP), NODE("B", 9, 3, TOP)}, "01-");
}

TEST(r2_the_tree_tells_apart_what_names_and_content_cannot) {
    const Thing cart[] = {NODE("Left", 0, 1, TOP), NODE("Wheel", 7, 9, 0), NODE("Right", 0, 2, TOP),
                          NODE("Wheel", 7, 9, 2)};
    check_match(cart, 4,
                (Thing[]){NODE("East", 0, 2, TOP), NODE("Wheel", 7, 9, 0), NODE("West", 0, 1, TOP),
                          NODE("Wheel", 7, 9, 2)},
                "2301");
    // A group that is renamed and moved is known by what it holds.
    const Thing house[] = {NODE("House", 0, 1, TOP), NODE("Door", 7, 9, 0), NODE("Hinge", 0, 8, 0)};
    check_match(house, 3,
                (Thing[]){NODE("Barn", 0, 2, TOP), NODE("Door", 7, 9, 0), NODE("Pin", 0, 8, 0)},
                "012");
}

TEST(a_chain_and_a_row_of_twenty_thousand_nodes_are_matched) {
    enum { COUNT = 20000 };
    Arena arena = {0};
    Thing *things = ARENA_NEW(&arena, Thing, COUNT);
    assert_non_null(things);
    for (int is_chain = 0; is_chain < 2; is_chain++) {
        for (uint32_t i = 0; i < COUNT; i++)
            things[i] = (Thing)NODE("Link", 0, 1, is_chain && i > 0 ? i - 1 : TOP);
        ThingList before = {.things = things, .count = COUNT}, after = before;
        assert_true(things_match(&before, &after, &arena));
        for (uint32_t i = 0; i < COUNT; i++) assert_int_equal(after.partners[i], i);
    }
    arena_release(&arena);
}

static const char *resolve(Workshop *shop, AssetReference reference, const char *wanted_note) {
    Arena *arena = &shop->scratch.arena;
    Notes notes = {.arena = arena};
    char found[PATH_CAPACITY];
    if (!reference_resolve(&(ImportRequest){0}, shop_path(shop, "levels/one.dioscene"), reference,
                           found, &notes, &shop->error)) {
        return "nothing";
    }
    assert_string_equal(notes.count ? notes.items[0].code : "", wanted_note);
    return path_between(shop_path(shop, ""), found, arena);
}

static AssetReference refer_to(Workshop *shop, const char *name) {
    shop_write(shop, "levels/one.dioscene", "{}");
    AssetReference reference = reference_to(shop_path(shop, "levels/one.dioscene"),
                                            shop_path(shop, name), &shop->scratch.arena);
    assert_false(id_is_null(reference.id));
    return reference;
}

static void move_with_meta(Workshop *shop, const char *from, const char *to, bool copies) {
    Arena *arena = &shop->scratch.arena;
    void (*carry)(Workshop *, const char *, const char *) = copies ? shop_copy : shop_move;
    carry(shop, from, to);
    carry(shop, arena_format(arena, "%s.meta", from), arena_format(arena, "%s.meta", to));
}

WORKSHOP_TEST(r6_references_hold_when_a_source_moves_with_its_meta) {
    shop_export(shop, 1, "old/yard.glb");
    shop_write(shop, "old/sky.png", "only its name matters");
    shop_import(shop, "");
    AssetReference prefab = refer_to(shop, "old/yard.dioprefab"),
                   sky = refer_to(shop, "old/sky.png");
    AssetReference image = refer_to(shop, "old/yard_0.png");
    assert_string_equal(prefab.path, "../old/yard.dioprefab");
    assert_string_equal(resolve(shop, prefab, ""), "old/yard.dioprefab");

    move_with_meta(shop, "old/yard.glb", "new/farm.glb", false);
    move_with_meta(shop, "old/sky.png", "new/dusk.png", false);
    shop_import(shop, "");
    assert_int_equal(shop->counts[DIO_IMPORT_REMOVED], 1);
    assert_string_equal(shop_contents(shop, "old"), "");
    assert_string_equal(resolve(shop, prefab, "reference-moved"), "new/farm.dioprefab");
    assert_string_equal(resolve(shop, sky, "reference-moved"), "new/dusk.png");
    assert_string_equal(resolve(shop, image, "reference-moved"), "new/farm_0.png");

    // The id counts for more than the path, which serves once nothing has the id.
    shop_write(shop, "old/yard.obj", TRIANGLE);
    shop_import(shop, "");
    assert_string_equal(resolve(shop, prefab, "reference-moved"), "new/farm.dioprefab");
    shop_remove(shop, "new");
    assert_string_equal(resolve(shop, prefab, "reference-by-path"), "old/yard.dioprefab");
    assert_string_equal(resolve(shop, sky, ""), "nothing");
    assert_contains(shop->error.message, "../old/sky.png");
}

WORKSHOP_TEST(r6_a_copy_gets_new_ids_wherever_it_is_and_whichever_is_imported_first) {
    static const char *const copies[][2] = {
        {"a.glb", "a.dioprefab"}, {"z.glb", "z.dioprefab"}, {"b/yard.glb", "b/yard.dioprefab"}};
    shop_export(shop, 1, "yard.glb");
    shop->options.set = "scale=3";
    shop_import(shop, "");
    shop->options.set = NULL;
    DioId source = file_id(shop, "yard.glb"), prefab = file_id(shop, "yard.dioprefab");
    uint64_t fingerprint = fingerprint_of(shop_path(shop, "yard.dioprefab"));
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        move_with_meta(shop, "yard.glb", copies[i][0], true);
        shop_import(shop, copies[i][0]);
        assert_contains(import_notes(shop, "copied"), "\"yard.glb\"");
        assert_false(dio_id_equal(file_id(shop, copies[i][0]), source));
        assert_false(dio_id_equal(file_id(shop, copies[i][1]), prefab));
        assert_near(shop_load(shop, copies[i][1])->scale, 3, 0);
    }
    shop_import(shop, "");
    assert_int_equal(shop->counts[DIO_IMPORT_UP_TO_DATE], 4);
    assert_same_id(file_id(shop, "yard.dioprefab"), prefab);
    assert_true(fingerprint_of(shop_path(shop, "yard.dioprefab")) == fingerprint);

    // Moved and copied before any import: one of the two keeps the ids.
    move_with_meta(shop, "yard.glb", "d/yard.glb", true);
    move_with_meta(shop, "yard.glb", "c/yard.glb", false);
    shop_import(shop, "");
    assert_same_id(file_id(shop, "c/yard.dioprefab"), prefab);
    assert_false(dio_id_equal(file_id(shop, "d/yard.dioprefab"), prefab));
}

WORKSHOP_TEST(r3_another_version_of_the_importer_cooks_again) {
    shop_write(shop, "a.obj", TRIANGLE);
    shop_import(shop, "a.obj");
    for (int run = 0; run < 2; run++) {
        DioImport *import =
            run_start(shop_path(shop, "a.obj"), NULL, IMPORTER_VERSION + 1, &shop->error);
        assert_int_equal(dio_import_next(import, INFINITY)->status,
                         run == 0 ? DIO_IMPORT_COOKED : DIO_IMPORT_UP_TO_DATE);
        dio_import_destroy(import);
    }
}

WORKSHOP_TEST(a_listing_has_every_asset_with_its_products_notes_and_last_error) {
    static const struct {
        const char *path, *text;
        DioProjectEntryKind kind;
    } files[] = {
        {"art/bad.glb", "glTF", DIO_ENTRY_SOURCE},
        {"art/tiny.obj", "v 0 0 0\nv 1e-4 0 0\nv 0 1e-4 0\nf 1 2 3\n", DIO_ENTRY_SOURCE},
        {"art/sky.PNG", "", DIO_ENTRY_IMAGE},
        {"cave.tmx", "", DIO_ENTRY_MAP},
        {"step.wav", "", DIO_ENTRY_SOUND},
        {"fire.diofx", "{\"version\": 1, \"id\": \"00000000-0000-4000-8000-000000000001\"}",
         DIO_ENTRY_EFFECT},
        {"one.dioscene", "{\"items\": [], \"id\": \"00000000-0000-4000-8000-000000000002\"}",
         DIO_ENTRY_SCENE},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) shop_write(shop, files[i].path, files[i].text);
    shop_write(shop, "scores.json", "{\"best\": 3}");
    DioProjectOptions options = dio_project_options();
    shop->options.output = options.output = shop_path(shop, "cooked");
    assert_false(shop_try(shop, ""));

    DioProject *project = dio_project_open(shop_path(shop, "art"), &options, NULL);
    assert_int_equal(dio_project_entry_count(project), COUNT_OF(files) + 2);
    assert_null(dio_project_entry(project, -1));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const DioProjectEntry *entry = dio_project_find(project, files[i].path);
        assert_non_null(entry);
        assert_int_equal(entry->kind, files[i].kind);
        assert_ptr_equal(dio_project_find(project, entry->full_path), entry);
        assert_ptr_equal(dio_project_find_id(project, entry->id), i == 0 ? NULL : entry);
        assert_int_equal(entry->error != NULL, i == 0);
    }
    assert_string_equal(dio_project_entry(project, 0)->error->message, shop->error.message);
    const DioProjectEntry *tiny = dio_project_find(project, "art/tiny.obj");
    assert_int_equal(tiny->product_count, 2);
    assert_string_equal(tiny->prefab->path, "cooked/art/tiny.dioprefab");
    assert_int_equal(tiny->products[0]->kind, DIO_ENTRY_MESH);
    assert_ptr_equal(tiny->products[0]->source, tiny);
    assert_int_equal(tiny->note_count, 1);
    assert_contains(tiny->notes[0].message, "scale");
    assert_string_equal(record_source_of_product(tiny->prefab->full_path, &shop->scratch.arena),
                        tiny->full_path);
    dio_project_destroy(project);

    shop_export(shop, 1, "art/bad.glb");
    shop_import(shop, "");
    project = dio_project_open(shop_path(shop, ""), &options, NULL);
    assert_null(dio_project_entry(project, 0)->error);
    assert_same_id(refer_to(shop, "cooked/art/bad_0.png").id,
                   dio_project_find(project, "cooked/art/bad_0.png")->id);
    dio_project_destroy(project);
}

WORKSHOP_TEST(saved_settings_keep_the_rest_of_the_meta_and_reach_the_next_import) {
    shop_write(shop, "a.obj", TRIANGLE);
    shop_import(shop, "a.obj");
    DioId id = file_id(shop, "a.diomesh");
    DioImportSettings settings = dio_import_settings();
    settings.scale = 0.25f;
    assert_true(dio_import_settings_save(shop_path(shop, "a.obj"), &settings, NULL));
    settings = dio_import_settings();
    assert_true(dio_import_settings_load(shop_path(shop, "a.obj"), &settings, NULL));
    assert_near(settings.scale, 0.25, 0);
    assert_true(dio_import(shop_path(shop, "a.obj"), NULL, NULL));
    assert_near(shop_load(shop, "a.dioprefab")->scale, 0.25, 0);
    assert_same_id(file_id(shop, "a.diomesh"), id);

    settings.scale = NAN;
    assert_false(dio_import_settings_save(shop_path(shop, "a.obj"), &settings, &shop->error));
    assert_contains(shop->error.message, "scale");
    assert_false(dio_import_settings_load(shop_path(shop, "b.obj"), &settings, &shop->error));
    assert_int_equal(shop->error.code, DIO_ERROR_NOT_FOUND);
}

WORKSHOP_TEST(a_frame_loop_can_poll_an_import_or_give_it_up) {
    for (int i = 0; i < 12; i++)
        shop_write(shop, arena_format(&shop->scratch.arena, "m%d.obj", i), TRIANGLE);
    dio_import_destroy(dio_import_start(shop_path(shop, ""), NULL, NULL));
    DioImport *import = dio_import_start(shop_path(shop, ""), NULL, NULL);
    int taken = 0;
    for (bool finished = false; !finished;) {
        DioImportProgress progress = dio_import_progress(import);
        assert_true(taken <= progress.done && progress.done <= progress.total);
        finished = progress.finished;
        while (dio_import_next(import, finished ? 0 : 0.001)) taken++;
    }
    assert_int_equal(taken, 12);
    assert_int_equal(dio_import_progress(import).total, 12);
    assert_true(dio_import_wait(import, NULL));
    dio_import_destroy(import);

    assert_null(dio_import_start(NULL, NULL, &shop->error));
    assert_null(dio_import_next(NULL, NAN));
    assert_null(dio_project_open(NULL, NULL, &shop->error));
    shop->options.set = "scale";
    assert_false(shop_try(shop, ""));
    assert_int_equal(shop->error.code, DIO_ERROR_ARGUMENT);
}

WORKSHOP_TEST(the_frozen_project_opens_and_keeps_its_ids) {
    DioProject *project = dio_project_open(SOURCE_DIR "/tests/frozen/project", NULL, NULL);
    assert_non_null(project);
    assert_int_equal(dio_project_units(project), DIO_UNITS_PIXELS);
    const DioProjectEntry *source = dio_project_find(project, "steps.obj");
    assert_string_equal(dio_id_text(source->id).chars, "2f581df8-4b97-4aac-a1a1-eba2fa3f5910");
    assert_near(source->settings->scale, 16, 0);
    assert_true(source->settings->flip_v && !source->settings->palette);
    assert_string_equal(source->orphans[1].name, "Rail");
    dio_project_destroy(project);

    static const char *const names[] = {"steps.obj", "steps.obj.meta"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Arena *arena = &shop->scratch.arena;
        Bytes bytes;
        assert_true(file_read(path_join(SOURCE_DIR "/tests/frozen/project", names[i], arena), arena,
                              &bytes, &shop->error));
        scratch_write(&shop->scratch, names[i], bytes.data, bytes.size);
    }
    shop_import(shop, "");
    assert_string_equal(dio_id_text(file_id(shop, "steps.dioprefab")).chars,
                        "1503b838-35c9-8573-881f-c60d4ff1a3ce");
    assert_string_equal(import_notes(shop, "orphan"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(r2_ids_follow_things_through_two_real_re_exports),
        cmocka_unit_test(r2_what_is_in_doubt_is_not_guessed),
        cmocka_unit_test(r2_names_hold_unless_content_proves_otherwise),
        cmocka_unit_test(r2_the_tree_tells_apart_what_names_and_content_cannot),
        cmocka_unit_test(a_chain_and_a_row_of_twenty_thousand_nodes_are_matched),
        workshop_test(r6_references_hold_when_a_source_moves_with_its_meta),
        workshop_test(r6_a_copy_gets_new_ids_wherever_it_is_and_whichever_is_imported_first),
        workshop_test(r3_another_version_of_the_importer_cooks_again),
        workshop_test(a_listing_has_every_asset_with_its_products_notes_and_last_error),
        workshop_test(saved_settings_keep_the_rest_of_the_meta_and_reach_the_next_import),
        workshop_test(a_frame_loop_can_poll_an_import_or_give_it_up),
        workshop_test(the_frozen_project_opens_and_keeps_its_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
