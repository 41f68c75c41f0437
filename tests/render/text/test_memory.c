// Text, shapes and triangles allocate nothing once they are steady, and survive any failed
// allocation.
#include "support/allocations.h"
#include "support/font_builder.h"
#include "support/picture.h"

#include "core/text.h"

static const DioTriangleVertex corners[] = {{{0, 0}, .color = {1, 1, 1, 1}},
                                            {{9, 0}, .color = {1, 1, 1, 1}},
                                            {{0, 9}, .color = {1, 1, 1, 1}}};

PICTURE_TEST(changing_everything_every_frame_allocates_nothing) {
    DioShapeOptions look = dio_shape_options();
    look.outline_width = 2;
    DioNode score = dio_text_create(app, "", NULL, NULL);
    DioNode bar = dio_shape_create_ellipse(app, (DioRect){0}, &look, NULL);
    DioNode dart = dio_shape_create_polygon(app, NULL, 0, &look, NULL);
    DioNode mesh = dio_triangles_create(app, NULL, 0, NULL);
    DioTriangleBatch batch = {corners, .vertex_count = 3, .is_clipped = true, .clip = {0, 0, 5, 5}};
    batch.image = dio_image_create(dio_app_assets(app), 2, 2, NULL, NULL);
    long before = 0;
    for (int frame = 0; frame < 120; frame++) {
        if (frame == 20) before = allocations;
        char string[32];
        text_format(string, sizeof string, "Score %d", 10000 + frame * 137);
        float size = (float)(40 - frame % 20);
        const DioVec2 points[] = {{0, 0}, {size, 20}, {0, 40}, {10, 20}};
        assert_true(dio_text_set_string(app, score, string, NULL) &&
                    dio_shape_set_rect(app, bar, (DioRect){0, 0, size, 9}, NULL) &&
                    dio_shape_set_points(app, dart, points, 4, NULL) &&
                    dio_triangles_set_batches(app, mesh, &batch, 1, NULL));
        picture_draw(picture);
    }
    assert_int_equal(allocations, before);
}

static bool make_and_draw(Picture *picture, DioNode root, DioAsset *font, DioError *error) {
    DioApp *app = picture->app;
    const int gpos[] = {1, 0, 0, 0, 0};
    FontFile file = font_build(&(FontTable){"GPOS", gpos, 5}, 1);
    *font = dio_asset_load_memory(dio_app_assets(app), "a.ttf", file.bytes, file.size, NULL, error);
    if (font->id == 0) return false;
    DioTextOptions type = dio_text_options();
    type.font = *font;
    type.size = 10;
    DioShapeOptions look = dio_shape_options();
    look.outline_width = 1;
    const DioVec2 points[] = {{20, 20}, {60, 40}, {20, 60}, {30, 40}};
    DioTriangleBatch batch = {corners, .vertex_count = 3, .is_clipped = true};
    for (int kind = 0; kind < 4; kind++) {
        DioNode node = kind == 0   ? dio_text_create(app, "A", &type, error)
                       : kind == 1 ? dio_shape_create_polygon(app, points, 4, &look, error)
                       : kind == 2 ? dio_shape_create_line(app, points, 4, &look, error)
                                   : dio_triangles_create(app, &batch, 1, error);
        if (node.id == 0) return false;
        assert_true(dio_node_set_parent(app, node, root, NULL));
        if (kind == 0 && !dio_text_set_string(app, node, "A, and then a good deal more", error)) {
            assert_string_equal(dio_text_string(app, node), "A");
            return false;
        }
    }
    return dio_app_read_pixels(app, picture->pixels, 64 * 64 * 4, error);
}

PICTURE_TEST(each_allocation_may_fail) {
    DioNode warming = dio_shape_create_rect(app, (DioRect){0, 0, 1, 1}, NULL, NULL);
    picture_draw(picture);
    dio_node_destroy(app, warming);
    int failures = 0;
    for (long doomed = 1;; doomed++) {
        DioNode root = dio_node_create(app, NULL, NULL);
        DioAsset font;
        DioError error;
        doomed_allocation = allocations + doomed;
        bool drawn = make_and_draw(picture, root, &font, &error);
        bool was_reached = allocations >= doomed_allocation;
        doomed_allocation = 0;
        if (drawn) assert_area(picture, 1, 1, 8, 7, 0xFFFFFF);
        if (!drawn) assert_int_equal(error.code, DIO_ERROR_MEMORY);
        failures += !drawn;
        dio_node_destroy(app, root);
        dio_asset_release(dio_app_assets(app), font);
        assert_false(dio_asset_is_valid(dio_app_assets(app), font));
        picture_draw(picture);
        assert_area(picture, 0, 0, 64, 64, 0);
        if (!was_reached) break;
    }
    assert_true(failures > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(changing_everything_every_frame_allocates_nothing),
        picture_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
