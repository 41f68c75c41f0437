// The pages that repeat something from the code must match it.
// DIORAMA_UPDATE_DOCS=1 rewrites docs/options.md from the field tables.
#include "support/check.h"

#include "core/file.h"

#include <diorama/diorama.h>

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *read_text(Arena *arena, const char *path) {
    Bytes bytes;
    DioError error;
    if (!file_read(path, arena, &bytes, &error)) fail_msg("%s", error.message);
    return (const char *)bytes.data;
}

static void print_values(FILE *page, const DioField *field) {
    static const char *const kinds[] = {
        [DIO_FIELD_BOOL] = "on, off",        [DIO_FIELD_STRING] = "text",
        [DIO_FIELD_COLOR] = "a colour",      [DIO_FIELD_MASK] = "32 bits",
        [DIO_FIELD_GRADIENT] = "a gradient", [DIO_FIELD_GROUP] = "a group"};
    if (field->type == DIO_FIELD_ENUM) {
        for (int i = 0; field->choices[i]; i++)
            fprintf(page, "%s%s", i ? ", " : "", field->choices[i]);
    } else if (field->type == DIO_FIELD_INT || field->type == DIO_FIELD_FLOAT) {
        fprintf(page, "%g to %g%s", field->min, field->max, field->optional ? ", unset" : "");
    } else if (field->type == DIO_FIELD_VEC3) {
        fprintf(page, "x,y,z%s", field->optional ? ", unset" : "");
    } else if (field->type == DIO_FIELD_RANGE || field->type == DIO_FIELD_CURVE) {
        fprintf(page, "a %s in %g to %g", field->type == DIO_FIELD_RANGE ? "range" : "curve",
                field->min, field->max);
    } else if (field->type == DIO_FIELD_LIST) {
        fprintf(page, "a list of up to %g", field->max);
    } else {
        fputs(kinds[field->type], page);
    }
}

static void print_field(FILE *page, const char *name, const DioField *field) {
    if (field->help) {
        fprintf(page, "| `%s` | ", name);
        print_values(page, field);
        fprintf(page, " | %s | %s |\n", field->default_text, field->help);
    } else {
        assert_contains(name, "[]"); // only a list's item may leave its help to the list
    }
    for (int32_t i = 0; i < field->member_count; i++) {
        char path[128];
        bool is_list = field->type == DIO_FIELD_LIST;
        snprintf(path, sizeof path, "%s%s%s", name, is_list ? "[]" : ".",
                 is_list ? "" : field->members[i].name);
        print_field(page, path, &field->members[i]);
    }
}

static void print_table(FILE *page, const void *options) {
    fprintf(page, "\n## %s\n\n| Option | Values | Default | Meaning |\n|---|---|---|---|\n",
            dio_options_name(options));
    for (int32_t i = 0; i < dio_options_field_count(options); i++) {
        const DioField *field = dio_options_field(options, i);
        print_field(page, field->name, field);
    }
}

#define PRINT_TABLE(page, Type, function)                                                          \
    do {                                                                                           \
        Type options = function();                                                                 \
        print_table(page, &options);                                                               \
    } while (0)

TEST(the_options_page_is_the_field_tables) {
    char *text = NULL;
    size_t size = 0;
    FILE *page = open_memstream(&text, &size);
    assert_non_null(page);
    fputs("# Options\n\n<!-- Written from the field tables by tests/game/test_docs.c. -->\n\n"
          "Each struct comes filled with these defaults from its function, such as "
          "`dio_app_options()`.\n"
          "`dio_options_set` and the command's `--set` take the names and values as written here.\n"
          "A range is `1..2`, a curve `0:1, 0.5:2, 1:0` (perhaps after `smooth`), and a gradient "
          "`0:#FFF, 1:#F000`;\n"
          "each may be a single value. An item of a list is `bursts[0].time`. In JSON they are "
          "`[1, 2]`,\n"
          "`[[0, 1], [1, 0]]` or `{\"smooth\": true, \"keys\": [...]}`, `[[0, \"#FFF\"], ...]`, "
          "and arrays and objects.\n"
          "Members that are pointers, handles or callbacks are described in the headers.\n",
          page);
    PRINT_TABLE(page, DioAppOptions, dio_app_options);
    PRINT_TABLE(page, DioAssetsOptions, dio_assets_options);
    PRINT_TABLE(page, DioLoadOptions, dio_load_options);
    PRINT_TABLE(page, DioImportSettings, dio_import_settings);
    PRINT_TABLE(page, DioImportOptions, dio_import_options);
    PRINT_TABLE(page, DioProjectOptions, dio_project_options);
    PRINT_TABLE(page, DioLevelOptions, dio_level_options);
    PRINT_TABLE(page, DioModelOptions, dio_model_options);
    PRINT_TABLE(page, DioMeshOptions, dio_mesh_options);
    PRINT_TABLE(page, DioScatterOptions, dio_scatter_options);
    PRINT_TABLE(page, DioEffectOptions, dio_effect_options);
    PRINT_TABLE(page, DioEffectSettings, dio_effect_settings);
    PRINT_TABLE(page, DioEmitterOptions, dio_emitter_options);
    PRINT_TABLE(page, DioBlobOptions, dio_blob_options);
    PRINT_TABLE(page, DioClipOptions, dio_clip_options);
    PRINT_TABLE(page, DioCameraOptions, dio_camera_options);
    PRINT_TABLE(page, DioFollowOptions, dio_follow_options);
    PRINT_TABLE(page, DioOrbitOptions, dio_orbit_options);
    PRINT_TABLE(page, DioChaseOptions, dio_chase_options);
    PRINT_TABLE(page, DioFogOptions, dio_fog_options);
    PRINT_TABLE(page, DioSkyOptions, dio_sky_options);
    PRINT_TABLE(page, DioBloomOptions, dio_bloom_options);
    PRINT_TABLE(page, DioMaterialOptions, dio_material_options);
    PRINT_TABLE(page, DioLightOptions, dio_light_options);
    PRINT_TABLE(page, DioLightOptions2d, dio_light_options_2d);
    PRINT_TABLE(page, DioSpriteOptions, dio_sprite_options);
    PRINT_TABLE(page, DioShapeOptions, dio_shape_options);
    PRINT_TABLE(page, DioTextOptions, dio_text_options);
    PRINT_TABLE(page, DioMapOptions, dio_map_options);
    PRINT_TABLE(page, DioFactoryOptions, dio_factory_options);
    PRINT_TABLE(page, DioBodyOptions, dio_body_options);
    PRINT_TABLE(page, DioMoveOptions2d, dio_move_options_2d);
    PRINT_TABLE(page, DioMoveOptions3d, dio_move_options_3d);
    PRINT_TABLE(page, DioQueryOptions, dio_query_options);
    PRINT_TABLE(page, DioStageChangeOptions, dio_stage_change_options);
    PRINT_TABLE(page, DioTransitionOptions, dio_transition_options);
    PRINT_TABLE(page, DioSubscriptionOptions, dio_subscription_options);
    PRINT_TABLE(page, DioTimerOptions, dio_timer_options);
    PRINT_TABLE(page, DioTweenOptions, dio_tween_options);
    PRINT_TABLE(page, DioPreloadOptions, dio_preload_options);
    PRINT_TABLE(page, DioLimits, dio_limits);
    PRINT_TABLE(page, DioPackOptions, dio_pack_options);
    PRINT_TABLE(page, DioMountOptions, dio_mount_options);
    PRINT_TABLE(page, DioRegionOptions, dio_region_options);
    PRINT_TABLE(page, DioSoundOptions, dio_sound_options);
    PRINT_TABLE(page, DioMusicOptions, dio_music_options);
    fclose(page);

    const char *path = SOURCE_DIR "/docs/options.md";
    DioError error;
    if (getenv("DIORAMA_UPDATE_DOCS")) assert_true(file_write_atomic(path, text, size, &error));
    Arena arena = {0};
    if (strcmp(read_text(&arena, path), text) != 0) {
        fail_msg("%s is out of date; run this test with DIORAMA_UPDATE_DOCS=1", path);
    }
    arena_release(&arena);
    free(text);
}

TEST(the_options_page_has_every_options_struct_of_the_headers) {
    Arena arena = {0};
    const char *page = read_text(&arena, SOURCE_DIR "/docs/options.md");
    glob_t headers;
    assert_int_equal(glob(SOURCE_DIR "/include/diorama/*.h", 0, NULL, &headers), 0);
    int count = 0;
    for (size_t i = 0; i < headers.gl_pathc; i++) {
        const char *at = read_text(&arena, headers.gl_pathv[i]);
        for (; (at = strstr(at, " DioOptionsHeader header;")); at++, count++) {
            char name[64], heading[80];
            assert_int_equal(sscanf(at, "%*[^}]} %63[A-Za-z0-9]", name), 1);
            snprintf(heading, sizeof heading, "## %s\n", name);
            if (!strstr(page, heading)) fail_msg("%s needs a PRINT_TABLE above", name);
        }
    }
    assert_true(count > 0);
    globfree(&headers);
    arena_release(&arena);
}

TEST(the_readmes_program_is_the_example_that_is_built) {
    Arena arena = {0};
    assert_contains(read_text(&arena, SOURCE_DIR "/README.md"),
                    read_text(&arena, SOURCE_DIR "/examples/first.c"));
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_options_page_is_the_field_tables),
        cmocka_unit_test(the_options_page_has_every_options_struct_of_the_headers),
        cmocka_unit_test(the_readmes_program_is_the_example_that_is_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
