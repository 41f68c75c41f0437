// Packs that are damaged or huge, and allocations that fail.
#include "shelf.h"

#include "import/pack/zip_writer.h"
#include "support/allocations.h"

#include <string.h>
#include <unistd.h>

#define STORY "Once upon a time, a time, a time, a time, a time, a time, a time, a time."

static void put_project(Shelf *shelf) {
    put_image(shelf, "art/face.png", 0xFF0000);
    put_card(shelf, "art/card.glb", "face.png");
    put_text(shelf, "art/story.txt", STORY);
}

static Bytes small_pack(Shelf *shelf) {
    put_text(shelf, "art/story.txt", STORY);
    put_text(shelf, "art/b.txt", "short");
    pack_away(shelf, "art", "game.diopack");
    Bytes bytes;
    DioError error;
    assert_true(file_read("game.diopack", &shelf->scratch.arena, &bytes, &error));
    return bytes;
}

// The copy has no room to spare, so that the sanitizer sees a read past its end.
static int count_files_that_load(Shelf *shelf, Bytes pack) {
    static const char *const files[][2] = {{"story.txt", STORY}, {"b.txt", "short"}};
    Arena arena = {0};
    void *copy = memcpy(arena_alloc(&arena, pack.size, 1), pack.data, pack.size);
    DioError error = {0};
    int count = 0;
    if (dio_pack_mount_memory(shelf->assets, "p", copy, pack.size, NULL, &error)) {
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            DioAsset asset = dio_asset_load(shelf->assets, files[i][0], NULL, &error);
            if (asset.id == 0) continue;
            assert_string_equal(dio_asset_bytes(shelf->assets, asset, NULL, NULL), files[i][1]);
            dio_asset_release(shelf->assets, asset);
            count++;
        }
        assert_true(dio_pack_unmount(shelf->assets, "p", NULL));
    }
    assert_true(count == 2 || (error.code != DIO_OK && error.code != DIO_ERROR_MEMORY));
    arena_release(&arena);
    return count;
}

SHELF_TEST(every_truncation_is_an_error) {
    Bytes pack = small_pack(shelf);
    assert_int_equal(count_files_that_load(shelf, pack), 2);
    while (pack.size-- > 0) assert_int_equal(count_files_that_load(shelf, pack), 0);
}

SHELF_TEST(a_changed_byte_gives_an_error_or_the_right_bytes) {
    static const uint8_t changes[] = {0x01, 0x10, 0x80, 0xFF};
    Bytes pack = small_pack(shelf);
    uint8_t *bytes = (uint8_t *)pack.data;
    size_t refused = 0;
    for (size_t i = 0; i < pack.size * COUNT_OF(changes); i++) {
        bytes[i / COUNT_OF(changes)] ^= changes[i % COUNT_OF(changes)];
        refused += count_files_that_load(shelf, pack) < 2;
        bytes[i / COUNT_OF(changes)] ^= changes[i % COUNT_OF(changes)];
    }
    assert_true(refused > pack.size);
}

// By APPNOTE.TXT: a central record has the size at 24, and where its entry starts at 42.
SHELF_TEST(a_bomb_and_shared_data_are_refused_before_anything_is_unpacked) {
    static const struct {
        size_t offset;
        uint8_t number[4];
        const char *words;
    } lies[] = {{24, {0, 0, 0, 0x7F}, "claims a size"}, {42, {0}, "overlaps"}};
    Bytes pack = small_pack(shelf);
    size_t last_record = pack.size - 22 - strlen("story.txt") - 46;
    assert_memory_equal(pack.data + last_record, "PK\1\2", 4);
    for (size_t i = 0; i < COUNT_OF(lies); i++) {
        uint8_t *copy =
            memcpy(arena_alloc(&shelf->scratch.arena, pack.size, 1), pack.data, pack.size);
        memcpy(copy + last_record + lies[i].offset, lies[i].number, 4);
        DioError error;
        assert_false(dio_pack_mount_memory(assets, "p", copy, pack.size, NULL, &error));
        assert_contains(error.message, lies[i].words);
    }
}

SHELF_TEST(a_pack_that_is_cut_short_while_it_is_mounted_gives_an_error) {
    small_pack(shelf);
    assert_true(dio_pack_mount(assets, "game.diopack", NULL, NULL));
    assert_int_equal(truncate("game.diopack", 10), 0);
    assert_contains(text_of(shelf, "story.txt"), "cut short");
}

static void count_entry(const DioPackEntry *entry, void *count) {
    (void)entry;
    ++*(int *)count;
}

// A hole in the file stands for the first 5 GiB of data.
SHELF_TEST(a_pack_may_pass_4_gib_and_65535_files) {
    enum { COUNT = 66000 };
    ZipWriter zip;
    DioError error;
    assert_true(zip_writer_begin(&zip, "huge.diopack", &error));
    for (int i = 0; i < COUNT; i++) {
        if (i == COUNT - 2) zip.size = (uint64_t)lseek(zip.file.file, (off_t)5 << 30, SEEK_CUR);
        const char *name = arena_format(&shelf->scratch.arena, "%d.txt", i);
        ZipData data;
        assert_true(
            zip_data_make((Bytes){(const uint8_t *)name, strlen(name)}, false, NULL, &data));
        assert_true(zip_writer_add(&zip, name, data, &error));
    }
    assert_true(zip_writer_end(&zip, true, &error));
    int count = 0;
    assert_true(dio_pack_mount(assets, "huge.diopack", NULL, NULL));
    assert_true(dio_pack_list(assets, "huge.diopack", count_entry, &count, NULL));
    assert_int_equal(count, COUNT);
    assert_string_equal(text_of(shelf, "0.txt"), "0.txt");
    assert_string_equal(text_of(shelf, "65999.txt"), "65999.txt");
}

static void ignore(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

static bool pack_and_load(DioError *error) {
    DioAssetsOptions alone = dio_assets_options();
    alone.threads = 1;
    DioPackOptions options = dio_pack_options();
    options.depfile = "game.d";
    DioAssets *assets = dio_assets_create(&alone, error);
    dio_assets_on_log(assets, ignore, NULL);
    int count = 0;
    bool done =
        assets &&
        dio_pack_write(assets, (const char *[]){"art"}, 1, "game.diopack", &options, error) &&
        dio_pack_list(assets, "game.diopack", count_entry, &count, error) &&
        dio_pack_mount(assets, "game.diopack", NULL, error) &&
        dio_asset_load(assets, "card.glb", NULL, error).id != 0 &&
        dio_asset_load(assets, "game.diopack/story.txt", NULL, error).id != 0;
    dio_assets_destroy(assets);
    return done;
}

SHELF_TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    put_project(shelf);
    put_text(shelf, "art/hall.dioscene", "{'version':1,'items':[{'file':'card.glb'}]}");
    long failures = 0;
    for (bool failed = true; failed; failures++) {
        DioError error = {0};
        allocations = 0;
        doomed_allocation = failures + 1;
        bool done = pack_and_load(&error);
        failed = allocations >= doomed_allocation;
        doomed_allocation = 0;
        assert_true(done || failed);
        if (!done && error.code != DIO_ERROR_MEMORY) fail_msg("%ld: %s", failures, error.message);
    }
    assert_true(failures > 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shelf_test(every_truncation_is_an_error),
        shelf_test(a_changed_byte_gives_an_error_or_the_right_bytes),
        shelf_test(a_bomb_and_shared_data_are_refused_before_anything_is_unpacked),
        shelf_test(a_pack_that_is_cut_short_while_it_is_mounted_gives_an_error),
        shelf_test(a_pack_may_pass_4_gib_and_65535_files),
        shelf_test(each_allocation_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
