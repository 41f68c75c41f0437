#include "trial.h"

#include "core/array.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static DioParticle found[150000];

DioEmitterOptions steady(float rate) {
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.rate = rate;
    emitter.lifetime = RANGE(100, 100);
    emitter.draw = DIO_DRAW_NONE;
    return emitter;
}

DioEmitterOptions burst_of(int32_t count) {
    DioEmitterOptions emitter = steady(0);
    emitter.loop = false;
    emitter.bursts.count = 1;
    emitter.bursts.items[0].count = count;
    return emitter;
}

void set(DioEmitterOptions *emitter, const char *options) {
    char copy[512], *rest = copy;
    text_format(copy, sizeof copy, "%s", options);
    for (char *value; (value = strsep(&rest, ";"));) {
        const char *name = strsep(&value, "=");
        assert_true(dio_options_set(emitter, name + strspn(name, " "), value, NULL));
    }
}

DioNode play_all(DioApp *app, const DioEmitterOptions *emitters, int32_t count, bool is_2d) {
    DioEffectSettings settings = dio_effect_settings();
    settings.seed = 7;
    settings.is_2d = is_2d;
    DioAsset effect = dio_effect_create(dio_app_assets(app), emitters, count, &settings, NULL);
    DioError error;
    DioNode node = dio_effect_spawn(app, effect, NULL, &error);
    if (node.id == 0) fail_msg("%s", error.message);
    dio_asset_release(dio_app_assets(app), effect);
    return node;
}

DioNode play(DioApp *app, DioEmitterOptions emitter) { return play_all(app, &emitter, 1, false); }
DioNode play_2d(DioApp *app, DioEmitterOptions emitter) { return play_all(app, &emitter, 1, true); }

void run(DioApp *app, int steps) {
    while (steps-- > 0) dio_app_step(app, STEP);
}

static int32_t find_all(const DioApp *app, DioNode node) {
    int32_t count =
        dio_effect_query_sphere(app, node, V3(0, 0, 0), INFINITY, found, COUNT_OF(found));
    assert_int_equal(count, dio_effect_particle_count(app, node));
    return count;
}

static int compare_ages(const void *first, const void *second) {
    const DioParticle *a = first, *b = second;
    if (a->emitter != b->emitter) return a->emitter - b->emitter;
    return (a->age < b->age) - (a->age > b->age);
}

Census census(const DioApp *app, DioNode node) {
    int32_t count = find_all(app, node);
    qsort(found, (size_t)count, sizeof *found, compare_ages);
    return (Census){found, count};
}

DioParticle only(const DioApp *app, DioNode node) {
    assert_int_equal(find_all(app, node), 1);
    return found[0];
}

uint64_t fingerprint(const DioApp *app, DioNode node) {
    uint64_t hash = 0;
    for (int32_t i = 0, count = find_all(app, node); i < count; i++) {
        uint32_t words[(sizeof(DioParticle) - offsetof(DioParticle, emitter)) / 4];
        memcpy(words, (const char *)&found[i] + offsetof(DioParticle, emitter), sizeof words);
        for (size_t word = 0; word < COUNT_OF(words); word++)
            hash = (hash ^ words[word]) * 0x100000001B3 + 1;
    }
    return hash;
}

int count_of(const char *text, const char *part) {
    int count = 0;
    while ((text = strstr(text, part))) count++, text++;
    return count;
}
