// Plays an unchanged program of the manual without a window. Loaded by LD_PRELOAD, it takes the
// place of dio_app_run, follows the words in $PLAY, and prints what it sees as lines of JSON.
#include <diorama/diorama.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float tick = 1.0f / 60;

DioApp *dio_app_create(const char *title, const DioAppOptions *options, DioError *error) {
    DioApp *(*create)(const char *, const DioAppOptions *, DioError *);
    *(void **)&create = dlsym(RTLD_NEXT, "dio_app_create");
    DioAppOptions headless = options ? *options : dio_app_options();
    headless.headless = true;
    return create(title, &headless, error);
}

static DioNode find(DioApp *app, const char *name) {
    return dio_node_find(app, dio_app_world(app), name);
}

static void hold(DioApp *app, DioKey key, bool down) {
    DioInputEvent event = {.type = down ? DIO_INPUT_KEY_DOWN : DIO_INPUT_KEY_UP, .key = key};
    dio_input_send(app, &event, NULL);
}

static void take_steps(DioApp *app, int count) {
    for (int i = 0; i < count; i++) dio_app_step(app, tick);
}

static void press(DioApp *app, DioKey key, int steps) {
    hold(app, key, true);
    take_steps(app, steps);
    hold(app, key, false);
}

static void steer(DioApp *app, DioVec3 way) {
    hold(app, DIO_KEY_A, way.x < -0.1f);
    hold(app, DIO_KEY_D, way.x > 0.1f);
    hold(app, DIO_KEY_W, way.z < -0.1f);
    hold(app, DIO_KEY_S, way.z > 0.1f);
}

static void fetch_a_gem(DioApp *app) {
    DioNode gem = find(app, "Gem"), robot = find(app, "robot");
    for (int i = 0; i < 300 && dio_node_is_valid(app, gem); i++) {
        steer(app, dio_vec3_subtract(dio_node_world_position(app, gem),
                                     dio_node_world_position(app, robot)));
        take_steps(app, 1);
    }
    steer(app, (DioVec3){0, 0, 0});
}

static int count_gems(DioApp *app, DioNode node) {
    int count = strcmp(dio_node_name(app, node), "Gem") == 0;
    if (count) return count;
    for (DioNode child = dio_node_first_child(app, node); child.id;
         child = dio_node_next_sibling(app, child))
        count += count_gems(app, child);
    return count;
}

// The label is made last.
static const char *read_label(DioApp *app) {
    DioNode last = dio_node_first_child(app, dio_app_world(app));
    while (dio_node_next_sibling(app, last).id) last = dio_node_next_sibling(app, last);
    return dio_node_floating(app, last) ? dio_text_string(app, last) : "";
}

static void look(DioApp *app) {
    DioVec3 at = dio_node_world_position(app, find(app, "robot"));
    const char *label = read_label(app);
    printf("{\"robot\": [%g, %g, %g], \"gems\": %d, \"label\": \"%.*s\", \"triangles\": %lld}\n",
           at.x, at.y, at.z, count_gems(app, dio_app_world(app)), (int)strcspn(label, "\n"), label,
           (long long)dio_app_stats(app)->triangles);
}

void dio_app_run(DioApp *app) {
    char word[256];
    int length = 0;
    take_steps(app, 2);
    for (const char *at = getenv("PLAY"); at && sscanf(at, "%255s%n", word, &length) == 1;
         at += length) {
        if (strcmp(word, "wait") == 0) take_steps(app, 60);
        if (strcmp(word, "right") == 0) press(app, DIO_KEY_D, 30);
        if (strcmp(word, "down") == 0) press(app, DIO_KEY_S, 120);
        if (strcmp(word, "jump") == 0) press(app, DIO_KEY_SPACE, 21);
        if (strcmp(word, "enter") == 0) press(app, DIO_KEY_ENTER, 3);
        if (strcmp(word, "fetch") == 0) fetch_a_gem(app);
        if (strcmp(word, "draw") == 0) dio_app_draw(app, NULL);
        if (strcmp(word, "look") == 0) look(app);
        if (strstr(word, ".png")) dio_app_screenshot(app, word, NULL);
    }
}
