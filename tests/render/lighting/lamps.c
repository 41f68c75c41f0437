#include "lamps.h"

#include <math.h>
#include <stdlib.h>

static double saturate(double value) { return fmin(fmax(value, 0), 1); }

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void normalize(double *v) {
    double length = sqrt(dot(v, v));
    for (int i = 0; i < 3; i++) v[i] /= length;
}

typedef struct Sums {
    double dark, glow[3], diffuse[3], specular[3];
} Sums;

static double cone_share(const DioLightOptions2d *options, double along, double across) {
    if (options->cone_angle > 6.28) return 1;
    double outer = cos(options->cone_angle / 2.0);
    double inner = cos(options->cone_angle / 2.0 * (1 - options->cone_softness));
    double t = saturate((along / hypot(along, across) - outer) / (inner - outer));
    return t * t * (3 - 2 * t);
}

static bool add_lamp(Sums *sums, const Lamp *lamp, const Ground *ground, double x, double y) {
    const DioLightOptions2d *options = &lamp->options;
    double dx = x - lamp->x, dy = y - lamp->y;
    double radius_x = options->radius_x;
    double radius_y = isnan(options->radius_y) ? radius_x : options->radius_y;
    if (fabs(dx) > radius_x + radius_y || fabs(dy) > radius_x + radius_y) return true;
    double along = dx * cos(lamp->angle) + dy * sin(lamp->angle);
    double across = dy * cos(lamp->angle) - dx * sin(lamp->angle);
    double d = hypot(along / radius_x, across / radius_y),
           share = cone_share(options, along, across);
    if (options->softness == 0 && fabs(d - 1) < 1e-3) return false;
    sums->dark *=
        1 - share * (options->softness == 0 ? d < 1 : saturate((1 - d) / options->softness));

    double height = isnan(options->height) ? 0.075 * fmax(radius_x, radius_y) : options->height;
    double to_light[] = {-dx, -dy, height};
    normalize(to_light);
    double halfway[] = {to_light[0], to_light[1], to_light[2] + 1};
    normalize(halfway);
    double facing = dot(ground->normal, to_light), fade = saturate(1 - d);
    double gleam =
        facing > 0 && ground->shininess > 0
            ? ground->normal_alpha * pow(fmax(dot(ground->normal, halfway), 0), ground->shininess)
            : 0;
    double color[] = {options->color.r, options->color.g, options->color.b};
    for (int i = 0; i < 3; i++) {
        double light = color[i] * options->intensity * share;
        if (!options->illumination_only) sums->glow[i] += light * fade;
        sums->diffuse[i] += light * fade * fade * fmax(facing, 0);
        sums->specular[i] += light * fade * fade * gleam;
    }
    // A highlight stops dead where the light goes behind.
    return gleam < 0.01 || fade == 0 || facing > 1e-3;
}

bool expected_color(const Lighting *lighting, Ground ground, double x, double y, double color[3]) {
    DioColor base = lighting->base, darkness = lighting->darkness;
    Sums sums = {.dark = darkness.a, .diffuse = {base.r, base.g, base.b}};
    if (ground.has_normal) normalize(ground.normal);
    for (int i = 0; i < lighting->count; i++) {
        if (!add_lamp(&sums, &lighting->lamps[i], &ground, x, y)) return false;
    }
    double sheet[] = {darkness.r, darkness.g, darkness.b};
    for (int i = 0; i < 3; i++) {
        double shown = ground.color[i];
        if (ground.has_normal)
            shown = saturate((shown * sums.diffuse[i] + sums.specular[i]) * ground.tint[i]);
        color[i] = saturate(shown * (1 - sums.dark) + sheet[i] * sums.dark + sums.glow[i]);
    }
    return true;
}

void check_lit_as(const Picture *picture, const Lighting *lighting,
                  Ground (*ground_at)(int x, int y), const char *file, int line) {
    int compared = 0, all = picture->width * picture->height;
    for (int at = 0; at < all; at++) {
        int x = at % picture->width, y = at / picture->width;
        double want[3];
        if (!expected_color(lighting, ground_at(x, y), x + 0.5, y + 0.5, want)) continue;
        compared++;
        const uint8_t *got = picture_pixel(picture, x, y);
        for (int i = 0; i < 3; i++) {
            if (fabs(got[i] - want[i] * 255) <= 2) continue;
            print_error("channel %d of pixel (%d, %d) is %d, not %.1f\n", i, x, y, got[i],
                        want[i] * 255);
            _fail(file, line);
        }
    }
    assert_true(compared > all * 9 / 10);
}

Lamp plain_lamp(double x, double y, float radius) {
    Lamp lamp = {x, y, 0, dio_light_options_2d()};
    lamp.options.radius_x = radius;
    lamp.options.illumination_only = true;
    return lamp;
}

DioNode place_lamp(DioApp *app, const Lamp *lamp) {
    DioNode light = dio_light_create_2d(app, &lamp->options, NULL);
    assert_int_not_equal(light.id, 0);
    dio_node_set_position_2d(app, light, (DioVec2){(float)lamp->x, (float)lamp->y});
    dio_node_set_angle(app, light, (float)lamp->angle);
    return light;
}

void set_lighting(DioApp *app, const Lighting *lighting) {
    assert_true(dio_stage_set_darkness(app, lighting->darkness, NULL));
    assert_true(dio_stage_set_base_light(app, lighting->base, NULL));
    for (int i = 0; i < lighting->count; i++) place_lamp(app, &lighting->lamps[i]);
}

DioAsset plain_image(DioApp *app, int width, int height, uint32_t rgba) {
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = malloc(size);
    assert_non_null(pixels);
    for (size_t i = 0; i < size; i++) pixels[i] = (uint8_t)(rgba >> (24 - i % 4 * 8));
    DioAsset image = dio_image_create(dio_app_assets(app), width, height, pixels, NULL);
    free(pixels);
    return image;
}

DioNode slab(DioApp *app, uint32_t rgb, float x, float y, float width, float height) {
    DioSpriteOptions options = dio_sprite_options();
    options.anchor_x = options.anchor_y = 0;
    options.width = width;
    options.height = height;
    DioNode sprite = dio_sprite_spawn(app, plain_image(app, 1, 1, rgb << 8 | 0xFF), &options, NULL);
    dio_node_set_position_2d(app, sprite, (DioVec2){x, y});
    return sprite;
}
