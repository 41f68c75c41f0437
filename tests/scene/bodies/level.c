#include "level.h"

#include "asset/image_codec.h"
#include "support/scratch.h"

#include <stdio.h>

DioNode load_level(DioApp *app, const char *attributes, const char *content) {
    Scratch scratch = {0};
    static const uint8_t pixels[32][256][4];
    DioError error;
    Image image = {.width = 256, .height = 32, .pixels = &pixels[0][0][0]};
    assert_true(image_write_png(&image, scratch_path(&scratch, "tiles.png"), &error));
    char text[8192];
    snprintf(text, sizeof text, "<map version='1.10' %s>%s</map>", attributes, content);
    DioNode map = dio_map_load(app, scratch_write_text(&scratch, "level.tmx", text), NULL, &error);
    scratch_remove(&scratch);
    if (!map.id) fail_msg("%s", error.message);
    return map;
}

DioNode load_ground(DioApp *app) {
    return dio_node_find(app, load_level(app, ENDLESS, TERRAIN EMPTY_LAYER("ground", "", "")),
                         "ground");
}

void put_tile(DioApp *app, DioNode layer, int32_t x, int32_t y, DioTile tile) {
    assert_true(dio_map_set_tile(app, layer, (DioCell){x, y}, tile, NULL));
}

bool is_solid_at(DioApp *app, float x, float y) {
    DioHit2d hit;
    return dio_query_point_2d(app, (DioVec2){x, y}, NULL, &hit, 1) == 1;
}
