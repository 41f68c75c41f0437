// Work that must not be lost, or left lying, in silence.
#include "import/pack/shelf.h"

#include "core/file.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

SHELF_TEST(saving_notices_a_change_on_disk) {
    put_text(shelf, "a.dioscene", "{'version':1}");
    put_text(shelf, "a.diofx", "{'version':1,'emitters':[{}]}");
    DioSceneFile *scene = dio_scene_file_open(assets, "a.dioscene", NULL);
    DioAsset effect = dio_asset_load(assets, "a.diofx", NULL, NULL);
    for (int i = 0; i < 2; i++) {
        assert_true(dio_scene_file_save(scene, NULL, NULL));
        assert_true(dio_effect_save(assets, effect, NULL, NULL));
    }
    assert_true(dio_effect_set_text(assets, effect, dio_effect_text(assets, effect, NULL), NULL));
    put_text(shelf, "a.dioscene", "theirs");
    put_text(shelf, "a.diofx", "theirs");
    DioError error;
    assert_false(dio_scene_file_save(scene, NULL, &error));
    assert_contains(error.message, "a.dioscene: it is not saved, since the file has changed");
    assert_false(dio_effect_save(assets, effect, NULL, &error));
    assert_contains(error.message, "a.diofx: it is not saved, since the file has changed");
    struct stat status;
    assert_true(stat("a.dioscene", &status) == 0 && status.st_size == 6);
    assert_true(stat("a.diofx", &status) == 0 && status.st_size == 6);
    assert_true(dio_scene_file_save(scene, "a.dioscene", NULL));
    assert_true(dio_effect_save(assets, effect, "a.diofx", NULL));
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    assert_true(dio_effect_save(assets, effect, NULL, NULL));
    dio_scene_file_destroy(scene);
}

SHELF_TEST(a_node_with_a_destination_and_no_class_gets_a_warning) {
    DioApp *app = shelf_open_world(shelf, 1);
    put_text(shelf, "a.gltf",
             "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],"
             "'nodes':[{'name':'Door','extras':{'to':'b.gltf'},'children':[1]},{'name':'Lift',"
             "'extras':{'to':'top','class':'Platform'}}]}");
    assert_int_not_equal(dio_level_load(app, "a.gltf", NULL, NULL).id, 0);
    assert_contains(shelf->world->log, "\"Door\" has a property \"to\" but leads nowhere");
    assert_null(strstr(shelf->world->log, "Lift"));
}

static void kill_while_writing(void) {
    FileWriter writer;
    DioError error;
    if (file_writer_begin(&writer, "out/a.diopack", &error) &&
        file_writer_add(&writer, (Bytes){(const uint8_t *)"PK", 2}, &error))
        raise(SIGKILL);
    _exit(1);
}

SHELF_TEST(a_killed_writer_leaves_nothing) {
    assert_int_equal(mkdir("out", 0700), 0);
    int probe = open("out", O_TMPFILE | O_WRONLY, 0600), status = 0;
    if (probe < 0) skip();
    close(probe);
    pid_t child = fork();
    if (child == 0) kill_while_writing();
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(rmdir("out"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shelf_test(saving_notices_a_change_on_disk),
        shelf_test(a_node_with_a_destination_and_no_class_gets_a_warning),
        shelf_test(a_killed_writer_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
