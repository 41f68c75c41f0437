// Where references lead, with and without confinement, and names that must stay text.
#include "import/pack/shelf.h"

#include "core/array.h"
#include "core/worker.h"
#include "support/quotes.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAP(inner)                                                                                 \
    "<map orientation='orthogonal' width='8' height='8' tilewidth='8' tileheight='8'>" inner       \
    "</map>"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"
#define GLTF "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],"
#define GLTF_TRIANGLE(uri, more)                                                                   \
    GLTF "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,"              \
         "'TEXCOORD_0':1},'material':0}]}],'accessors':[{'bufferView':0,'componentType':5126,"     \
         "'count':3,'type':'VEC3','min':[0,0,0],'max':[0,0,0]},{'bufferView':0,'componentType':"   \
         "5126,'count':3,'type':'VEC2'}],'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':"  \
         "[{'byteLength':36,'uri':'" uri "'}]," more "}"
#define ID "01234567-89ab-4def-8123-456789abcdef"
#define OUTSIDE "leads outside the folders that loading is confined to"

// Every way in which a file names another. @ stands for the reference, without its ending.
typedef struct Way {
    const char *ending; // of the file that is referred to
    const char *name, *text;
    const char *loaded; // if that is another than `name`
} Way;

static const Way ways[] = {
    {".bin", "a.gltf", .text = GLTF_TRIANGLE("@.bin", "'materials':[{}]")},
    {".png", "a.gltf",
     .text = GLTF_TRIANGLE("own.bin",
                           "'materials':[{'emissiveTexture':{'index':0}}],'textures':[{'source':"
                           "0}],'images':[{'uri':'@.png'}]")},
    {".mtl", "b.obj", .text = "mtllib @.mtl\n" TRIANGLE},
    {".png", "own.mtl", .text = "newmtl m\nmap_Kd @.png\n", .loaded = "own.obj"},
    {".json", "a.json", .text = "{'parent':'@','textures':{}}"},
    {".png", "a.json",
     .text =
         "{'textures':{'a':'@'},'elements':[{'from':[0,0,0],'to':[1,1,1],'faces':{'up':{'texture':"
         "'#a'}}}]}"},
    {".png", "a.json",
     .text = "{'frames':{'a':{'frame':{'x':0,'y':0,'w':1,'h':1}}},'meta':{'image':'@.png'}}"},
    {".tsx", "a.tmx", .text = MAP("<tileset firstgid='1' source='@.tsx'/>")},
    {".tx", "a.tmx", .text = MAP("<objectgroup><object id='1' template='@.tx'/></objectgroup>")},
    {".png", "a.tmx", .text = MAP("<imagelayer><image source='@.png'/></imagelayer>")},
    {".dioscene", "a.dioscene", .text = "{'version':1,'items':[{'file':'@.dioscene'}]}"},
    {".glsl", "a.dioscene",
     .text = "{'version':1,'items':[{'file':'own.obj','material':'@.glsl'}]}"},
    {".png", "a.diofx", .text = "{'version':1,'emitters':[{'image':'@.png'}]}"},
    {".diomesh", "a.dioprefab",
     .text = "{'version':1,'materials':[{}],'meshes':[{'path':'@.diomesh'}],'shapes':[{'parts':[{'"
             "mesh':0,"
             "'material':0}]}],'nodes':[{'shape':0}]}"},
};

// With `text` for each @.
static const char *fill(Shelf *shelf, const char *pattern, const char *text) {
    char whole[4096] = "";
    for (size_t length = 0; *pattern; pattern++) {
        length += text_format(whole + length, sizeof whole - length, "%s",
                              *pattern == '@' ? text : (char[]){*pattern, '\0'});
    }
    return arena_format(&shelf->scratch.arena, "%s", whole);
}

// A sound file of each ending as secret/x.*, and what the referrers in mod/ need beside them.
static DioApp *furnish(Shelf *shelf) {
    static const char zeros[36];
    scratch_write(&shelf->scratch, "secret/x.bin", zeros, sizeof zeros);
    scratch_write(&shelf->scratch, "mod/own.bin", zeros, sizeof zeros);
    put_image(shelf, "secret/x.png", 0xFF0000);
    put_text(shelf, "secret/x.mtl", "newmtl m\n");
    put_text(shelf, "secret/x.json", "{'elements':[]}");
    put_text(shelf, "secret/x.tsx", "<tileset name='a' tilewidth='8' tileheight='8'/>");
    put_text(shelf, "secret/x.tx", "<template><object/></template>");
    put_text(shelf, "secret/x.dioscene", "{'version':1}");
    put_text(shelf, "secret/x.glsl", "void surface(inout Surface s) {}");
    put_text(shelf, "secret/x.obj", TRIANGLE);
    put_text(shelf, "mod/own.obj", "mtllib own.mtl\n" TRIANGLE);
    DioImport *import = dio_import_start("secret/x.obj", NULL, NULL);
    assert_true(dio_import_wait(import, NULL));
    dio_import_destroy(import);
    return shelf_open_world(shelf, 1);
}

// Gives all that was logged. `folder` may be a pack's, so the file itself comes from memory.
static const char *try_way(Shelf *shelf, const Way *way, const char *folder, const char *target) {
    DioApp *app = shelf->world->app;
    char *text = (char *)fill(shelf, way->text, target);
    double_quotes(text);
    put_text(shelf, "mod/own.mtl", way->loaded ? text : "newmtl m\n");
    const char *path =
        arena_format(&shelf->scratch.arena, "%s/%s", folder, way->loaded ? way->loaded : way->name);
    shelf->world->log[0] = '\0';
    DioAsset asset =
        way->loaded ? dio_asset_load(shelf->assets, path, NULL, NULL)
                    : dio_asset_load_memory(shelf->assets, path, text, strlen(text), NULL, NULL);
    DioAssetType type = dio_asset_type(shelf->assets, asset);
    DioNode node = type == DIO_ASSET_SCENE ? dio_scene_spawn(app, asset, (DioNode){0}, NULL, NULL)
                   : type == DIO_ASSET_EFFECT ? dio_effect_spawn(app, asset, NULL, NULL)
                                              : (DioNode){0};
    if (node.id != 0) dio_node_destroy(app, node);
    dio_app_step(app, 0);
    dio_asset_release(shelf->assets, asset);
    return fill(shelf, "@", shelf->world->log);
}

static int watch_opens(const char *folder) {
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(watch, folder, IN_OPEN) >= 0);
    return watch;
}

// Whether the folder or a file in it was opened since the last call.
static bool was_opened(int watch) {
    char events[4096];
    bool any = false;
    while (read(watch, events, sizeof events) > 0) any = true;
    return any;
}

#define EACH_WAY for (const Way *way = ways; way < ways + COUNT_OF(ways); way++)

// Which is what makes the silence of the watch in the other tests mean something.
SHELF_TEST(unconfined_every_way_opens_the_file) {
    furnish(shelf);
    int watch = watch_opens("secret");
    EACH_WAY {
        const char *log = try_way(shelf, way, "mod", "../secret/x");
        if (!was_opened(watch)) fail_msg("%s: %s", way->text, log);
    }
    close(watch);
}

SHELF_TEST(confined_no_way_leads_outside_or_tells_what_is_there) {
    furnish(shelf);
    assert_int_equal(symlink("../secret", "mod/door"), 0);
    EACH_WAY {
        const char *link = fill(shelf, "mod/link@", way->ending);
        unlink(link);
        assert_int_equal(symlink(fill(shelf, "../secret/x@", way->ending), link), 0);
    }
    const char *targets[] = {"../secret/x",
                             "../SECRET/x",
                             "door/x",
                             "link",
                             "door/../secret/x",
                             "..%2Fsecret/x",
                             scratch_path(&shelf->scratch, "secret/x")};
    assert_true(dio_assets_confine(shelf->assets, "mod", NULL));
    int watch = watch_opens("secret");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        EACH_WAY {
            const char *log = try_way(shelf, way, "mod", targets[i]);
            if (was_opened(watch) || !*log) fail_msg("%s, %s: %s", way->text, targets[i], log);
            if (i == 0 && way->text[0] == '<') assert_contains(log, OUTSIDE);
            assert_int_equal(rename("secret", "gone"), 0);
            assert_string_equal(try_way(shelf, way, "mod", targets[i]), log);
            assert_int_equal(rename("gone", "secret"), 0);
        }
    }
    close(watch);
}

SHELF_TEST(no_way_leads_out_of_a_pack) {
    furnish(shelf);
    put_text(shelf, "words/own.obj", TRIANGLE);
    put_text(shelf, "words/own.bin", "000000000000000000000000000000000000");
    pack_away(shelf, "words", "m.diopack");
    const char *targets[] = {"../secret/x", scratch_path(&shelf->scratch, "secret/x")};
    int watch = watch_opens("secret");
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        EACH_WAY {
            if (way->loaded) continue;
            assert_string_not_equal(try_way(shelf, way, "m.diopack", targets[i]), "");
            assert_false(was_opened(watch));
        }
    }
    close(watch);
}

SHELF_TEST(no_way_opens_a_pipe_or_an_address) {
    furnish(shelf);
    assert_int_equal(mkdir("pipes", 0700), 0);
    EACH_WAY mkfifo(fill(shelf, "pipes/x@", way->ending), 0600);
    int watch = watch_opens("pipes/x.png"),
        listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    EACH_WAY
    assert_true(inotify_add_watch(watch, fill(shelf, "pipes/x@", way->ending), IN_OPEN) >= 0);
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(bind(listener, (struct sockaddr *)&own, sizeof own), 0);
    assert_int_equal(listen(listener, 64), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&own, &(socklen_t){sizeof own}), 0);
    const char *address =
        arena_format(&shelf->scratch.arena, "http://127.0.0.1:%d/x", ntohs(own.sin_port));
    EACH_WAY {
        assert_string_not_equal(try_way(shelf, way, "mod", "../pipes/x"), "");
        assert_string_not_equal(try_way(shelf, way, "mod", address), "");
    }
    assert_contains(text_of(shelf, "pipes/x.bin"), "a device, pipe or socket");
    assert_false(was_opened(watch));
    assert_int_equal(accept(listener, NULL, NULL), -1);
    close(listener);
    close(watch);
}

SHELF_TEST(confinement_follows_links_and_dots_inside_the_folders_that_were_named) {
    put_text(shelf, "store/art/a.txt", "art");
    put_text(shelf, "store/art/deep/er/b.txt", "");
    put_text(shelf, "store/artful/a.txt", "private");
    put_text(shelf, "mods/a.txt", "mod");
    assert_int_equal(symlink("store/art", "assets"), 0);
    assert_int_equal(symlink("deep/er", "assets/short"), 0);
    assert_int_equal(symlink("../../mods/a.txt", "assets/mod.txt"), 0);
    assert_int_equal(symlink("loop.txt", "assets/loop.txt"), 0);
    DioAsset before = dio_asset_load(assets, "mods/a.txt", NULL, NULL);
    DioError error;
    assert_false(dio_assets_confine(assets, "absent", &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_false(dio_assets_confine(assets, NULL, &error));
    assert_false(dio_assets_confine(NULL, "assets", &error));
    assert_true(dio_assets_confine(assets, "assets", NULL));

    const char *inside[] = {"assets/a.txt", "store/art/a.txt", "./assets/../art/a.txt",
                            "assets/short/../../a.txt",
                            scratch_path(&shelf->scratch, "assets/a.txt")};
    const char *outside[] = {"store/artful/a.txt",     "assets/../artful/a.txt",
                             "assets/mod.txt",         "mods/../assets/a.txt",
                             "absent/../assets/a.txt", scratch_path(&shelf->scratch, "mods/a.txt")};
    for (size_t i = 0; i < COUNT_OF(inside); i++)
        assert_string_equal(text_of(shelf, inside[i]), "art");
    for (size_t i = 0; i < COUNT_OF(outside); i++)
        assert_contains(text_of(shelf, outside[i]), OUTSIDE);
    assert_contains(text_of(shelf, "assets/b.txt"), "there is no such file");
    assert_contains(text_of(shelf, "assets/loop.txt"), "symbolic links");
    assert_string_equal(dio_asset_bytes(assets, before, NULL, NULL), "mod");

    assert_true(dio_assets_confine(assets, "mods/", NULL));
    assert_string_equal(text_of(shelf, "assets/mod.txt"), "mod");
    assert_contains(text_of(shelf, "store/artful/a.txt"), OUTSIDE);
}

SHELF_TEST(confinement_holds_for_packs) {
    const char *packs[] = {"early.diopack", "mod/in.diopack", "out.diopack"};
    put_text(shelf, "mod/a.txt", "");
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        put_text(shelf, "words/a.txt", packs[i]);
        pack_away(shelf, "words", packs[i]);
    }
    assert_int_equal(symlink("../out.diopack", "mod/link.diopack"), 0);
    assert_true(dio_pack_mount(assets, "early.diopack", NULL, NULL));
    assert_string_equal(text_of(shelf, "out.diopack/a.txt"), "out.diopack");
    assert_true(dio_assets_confine(assets, "mod", NULL));
    assert_string_equal(text_of(shelf, "a.txt"), "early.diopack");
    assert_string_equal(text_of(shelf, "mod/in.diopack/a.txt"), "mod/in.diopack");
    assert_contains(text_of(shelf, "out.diopack/a.txt"), OUTSIDE);
    assert_contains(text_of(shelf, "mod/link.diopack/a.txt"), OUTSIDE);
    DioError error;
    assert_false(dio_pack_mount(assets, "out.diopack", NULL, &error));
    assert_contains(error.message, OUTSIDE);
    assert_true(dio_assets_confine(assets, "out.diopack", NULL));
    assert_true(dio_pack_mount(assets, "out.diopack", NULL, NULL));
    assert_string_equal(text_of(shelf, "a.txt"), "out.diopack");
}

SHELF_TEST(neither_an_id_nor_a_tiled_project_is_looked_for_outside) {
    shelf_open_world(shelf, 1);
    Way by_id = {.name = "a.dioscene",
                 .text = "{'version':1,'items':[{'file':{'id':'" ID "','path':'old.dioscene'}}]}"};
    Way by_class = {.name = "a.tmx",
                    .text = MAP("<objectgroup><object id='1' type='A'/></objectgroup>")};
    put_text(shelf, "diorama.json", "{'version':1}");
    put_text(shelf, "private.tiled-project", "{ damaged");
    put_text(shelf, "secret/new.dioscene", "{'version':1,'id':'" ID "'}");
    put_text(shelf, "mod/deep/a.txt", "");
    assert_int_equal(symlink("../secret/new.dioscene", "mod/link.dioscene"), 0);
    assert_contains(try_way(shelf, &by_id, "mod/deep", ""), "found by its id");
    assert_contains(try_way(shelf, &by_class, "mod/deep", ""), "private.tiled-project");

    assert_true(dio_assets_confine(shelf->assets, "mod", NULL));
    int watch = watch_opens("secret");
    assert_null(strstr(try_way(shelf, &by_id, "mod/deep", ""), "found by its id"));
    assert_false(was_opened(watch));
    close(watch);
    assert_string_equal(try_way(shelf, &by_class, "mod/deep", ""), "");

    assert_int_equal(rename("secret/new.dioscene", "mod/new.dioscene"), 0);
    assert_int_equal(rename("private.tiled-project", "mod/own.tiled-project"), 0);
    assert_contains(try_way(shelf, &by_id, "mod/deep", ""), "mod/new.dioscene");
    assert_contains(try_way(shelf, &by_class, "mod/deep", ""), "own.tiled-project");
}

static void step_until(Shelf *shelf, const char *words) {
    for (double began = worker_clock(); !strstr(shelf->world->log, words); usleep(2000)) {
        if (worker_clock() - began > 60) fail_msg("only: %s", shelf->world->log);
        dio_app_step(shelf->world->app, 0.01f);
    }
    shelf->world->log[0] = '\0';
}

SHELF_TEST(confinement_holds_for_preloads_triggers_and_the_live_reload_of_older_assets) {
    DioApp *app = furnish(shelf);
    put_text(shelf, "secret/cave.tmx", MAP(""));
    put_text(shelf, "mod/door.tmx",
             MAP("<objectgroup><object id='1' type='Trigger' x='20' y='-8' width='16' height='16'>"
                 "<properties><property name='to' value='secret/cave.tmx'/></properties></object>"
                 "</objectgroup>"));
    put_card(shelf, "mod/card.glb", "none.png");
    assert_true(dio_app_set_live_reload(app, true, NULL));
    assert_int_not_equal(dio_asset_load(shelf->assets, "mod/card.glb", NULL, NULL).id, 0);
    dio_app_step(app, 0);
    assert_true(dio_assets_confine(shelf->assets, "mod", NULL));
    dio_app_step(app, 0);
    int watch = watch_opens("secret");

    put_card(shelf, "mod/card.glb", "../secret/x.png");
    step_until(shelf, OUTSIDE);

    assert_int_not_equal(dio_level_load(app, "mod/door.tmx", NULL, NULL).id, 0);
    DioNode walker = dio_node_create(app, "walker", NULL);
    assert_true(dio_body_attach_circle_2d(app, walker, (DioVec2){0}, 4, NULL, NULL));
    for (int i = 0; i < 3; i++) {
        dio_body_move_2d(app, walker, (DioVec2){200, 0}, 0.05f, NULL, NULL, NULL);
        dio_app_step(app, 0.05f);
    }
    step_until(shelf, OUTSIDE);
    assert_string_equal(dio_level_name(app), "mod/door.tmx");

    DioManifestEntry manifest[] = {{"x", DIO_ASSET_IMAGE, "secret/x.png"}};
    assert_true(dio_preload(app, manifest, 1, DIO_STAGE_NONE, NULL, NULL));
    assert_contains(text_of(shelf, "x"), OUTSIDE);
    assert_false(was_opened(watch));
    close(watch);
}

SHELF_TEST(a_reload_keeps_the_limits_of_its_load) {
    DioApp *app = furnish(shelf);
    put_text(shelf, "mod/grows.gltf", "{'asset':{'version':'2.0'},'nodes':[{}]}");
    DioLimits limits = dio_limits();
    limits.nodes = 1;
    assert_true(dio_assets_set_limits(shelf->assets, &limits, NULL));
    assert_true(dio_app_set_live_reload(app, true, NULL));
    assert_int_not_equal(dio_asset_load(shelf->assets, "mod/grows.gltf", NULL, NULL).id, 0);
    assert_true(dio_assets_set_limits(shelf->assets, NULL, NULL));
    dio_app_step(app, 0);
    put_text(shelf, "mod/grows.gltf", "{'asset':{'version':'2.0'},'nodes':[{},{}]}");
    step_until(shelf, "the limit nodes=1 ");
}

// ESC [, CSI as a C1 control, a right-to-left override, and a byte that is not UTF-8.
#define ODD "a\033[2J\xC2\x9B\xE2\x80\xAE\xFF\n#error %n\xC3\xA9"
#define SHOWN "a?[2J????#error %n\xC3\xA9"

SHELF_TEST(a_name_stays_text_in_errors_notes_and_shaders) {
    DioApp *app = shelf_open_world(shelf, 1);
    assert_contains(text_of(shelf, ODD ".txt"), SHOWN ".txt");
    put_text(shelf, ODD ".obj", "mtllib \xC2\x9B.mtl\n" TRIANGLE);
    assert_int_not_equal(dio_asset_load(shelf->assets, ODD ".obj", NULL, NULL).id, 0);
    assert_contains(shelf->world->log, SHOWN ".obj: line 1: \"?.mtl\"");

    put_text(shelf, ODD ".glsl", "void surface(inout Surface s) { s.emissive.g = 1.0; }");
    DioNode square = world_spawn(shelf->world, square_file(2, "'name':'*/\\n#error'," MATTE));
    assert_true(
        dio_node_set_material(app, square, dio_material_load(app, ODD ".glsl", NULL, NULL), NULL));
    world_draw(shelf->world);
    assert_linear(world_pixel(shelf->world, 0, 0), 0, 1, 0);
}

SHELF_TEST(an_import_can_refuse_files_from_outside_the_project) {
    furnish(shelf);
    put_text(shelf, "mod/a.gltf", GLTF_TRIANGLE("../secret/x.bin", "'materials':[{}]"));
    assert_int_equal(symlink("../secret/x.obj", "mod/link.obj"), 0);
    DioImportOptions options = dio_import_options();
    options.project = "mod";
    const char *sources[] = {"mod/a.gltf", "mod/link.obj"};
    for (size_t i = 0; i < 2 * COUNT_OF(sources); i++) {
        options.outside = i % 2;
        DioImport *import = dio_import_start(sources[i / 2], &options, NULL);
        const DioImportResult *result = dio_import_next(import, 60);
        assert_non_null(result);
        assert_int_equal(result->status, options.outside ? DIO_IMPORT_COOKED : DIO_IMPORT_FAILED);
        if (result->error) assert_contains(result->error->message, "outside the project");
        dio_import_destroy(import);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shelf_test(unconfined_every_way_opens_the_file),
        shelf_test(confined_no_way_leads_outside_or_tells_what_is_there),
        shelf_test(no_way_leads_out_of_a_pack),
        shelf_test(no_way_opens_a_pipe_or_an_address),
        shelf_test(confinement_follows_links_and_dots_inside_the_folders_that_were_named),
        shelf_test(confinement_holds_for_packs),
        shelf_test(neither_an_id_nor_a_tiled_project_is_looked_for_outside),
        shelf_test(confinement_holds_for_preloads_triggers_and_the_live_reload_of_older_assets),
        shelf_test(a_reload_keeps_the_limits_of_its_load),
        shelf_test(a_name_stays_text_in_errors_notes_and_shaders),
        shelf_test(an_import_can_refuse_files_from_outside_the_project),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
