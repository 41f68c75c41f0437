#include "settings.h"

#include "arguments.h"
#include "help.h"
#include "source.h"
#include "terminal.h"

#include <diorama/scene_file.h>

#include <string.h>

const Flag set_flag = {"--set", NULL, "OPTION=VALUE",
                       "Set one of the options below; may be repeated"};
const Flag size_flag = {"--size", NULL, "WxH",
                        "Width and height (default 1280x720; render draws a map at its own size)"};
const Flag background_flag = {"--background", NULL, "COLOUR",
                              "#RRGGBB, #RRGGBBAA, transparent, or a basic CSS name"};

// Options structs in the order in which a name is looked for. Ends with NULL.
typedef struct Targets {
    void *options[7];
} Targets;

static Settings default_settings(SettingsScope scope) {
    Settings settings = {.level = dio_level_options(),
                         .model = dio_model_options(),
                         .blobs = dio_blob_options(),
                         .map = dio_map_options(),
                         .load = dio_load_options(),
                         .app = dio_app_options()};
    bool is_live = scope != SETTINGS_FOR_PICTURES;
    settings.map.background_color = settings.map.parallax = is_live;
    settings.map.text = settings.map.sort_by_y = is_live;
    settings.level.cast_ground_shadow = is_live ? DIO_BLOB_ON : DIO_BLOB_OFF;
    settings.blobs.cast_ground_shadow = settings.level.cast_ground_shadow;
    settings.app.cast_ground_shadow = false;
    settings.app.width = 1280;
    settings.app.height = 720;
    settings.app.pause_on_blur = false; // the artist is in Blender, watching it play
    settings.load.type = DIO_ASSET_MODEL;
    return settings;
}

static Targets list_targets(Settings *settings, SettingsScope scope) {
    if (scope == SETTINGS_FOR_LOADING) return (Targets){{&settings->load}};
    return (Targets){{&settings->level, &settings->model, &settings->blobs, &settings->map,
                      &settings->load, &settings->app}};
}

static bool is_the_commands_choice(const DioField *field) {
    static const char *const names[] = {"headless", "reload", "live_reload",
                                        "type",     "name",   "save_folder"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(field->name, names[i]) == 0) return true;
    }
    return false;
}

static void *find_owner(const Targets *targets, const char *name) {
    for (void *const *options = targets->options; *options; options++) {
        const DioField *field = dio_options_find(*options, name);
        if (field && !is_the_commands_choice(field)) return *options;
    }
    return NULL;
}

typedef void (*FieldVisitor)(const void *options, const DioField *field, void *user);

// Leaves out the fields that --set cannot reach.
static void visit_fields(const Targets *targets, FieldVisitor visit, void *user) {
    for (void *const *options = targets->options; *options; options++) {
        for (int32_t i = 0; i < dio_options_field_count(*options); i++) {
            const DioField *field = dio_options_field(*options, i);
            if (find_owner(targets, field->name) == *options) visit(*options, field, user);
        }
    }
}

static void list_field(const void *options, const DioField *field, void *names) {
    (void)options;
    line_add_item(names, "%s", field->name);
}

static bool set_field(const Argument *argument, void *options, const char *name, const char *text) {
    DioError error;
    if (dio_options_set(options, name, text, &error)) return true;
    say_error("%s %s: %s", argument->flag->name, argument->text, error.message);
    return false;
}

// Copies what is before the first separator into `head` and returns what is after it, or NULL.
static const char *split(const Argument *argument, const char *separators, Line *head) {
    size_t length = strcspn(argument->text, separators);
    if (length == 0 || argument->text[length] == '\0') {
        say_error("%s takes %s, not '%s'", argument->flag->name, argument->flag->value,
                  argument->text);
        return NULL;
    }
    line_add(head, "%.*s", (int)length, argument->text);
    return argument->text + length + 1;
}

// A picture has no player, and a camera of the command's own.
static bool is_for_games(const char *name) {
    static const char *const names[] = {"container", "spawn", "flatten", "set_viewport_bounds",
                                        "solid"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) == 0) return true;
    }
    return false;
}

static void note_option(Settings *settings, const void *options, const char *name) {
    name = dio_options_find(options, name)->name;
    if (options != &settings->app && options != &settings->load) settings->level_option = name;
    if (options == &settings->app) {
        settings->has_size |= strcmp(name, "width") == 0 || strcmp(name, "height") == 0;
        settings->has_background |= strcmp(name, "background") == 0;
    } else if (is_for_games(name)) {
        say_note("the option %s matters only in a game, and changes nothing here", name);
    } else if (!dio_options_find(&settings->map, name)) {
        if (strncmp(name, "shadow_", strlen("shadow_")) == 0) settings->shadow_option = name;
        settings->model_only = name;
    }
}

static bool pass_on(const Argument *argument, Settings *settings, const char *name,
                    const char *text) {
    void *const parts[] = {&settings->model, &settings->blobs, &settings->map};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (dio_options_find(parts[i], name) && !set_field(argument, parts[i], name, text))
            return false;
    }
    return true;
}

static bool read_assignment(const Argument *argument, const Targets *targets, Settings *settings) {
    Line name = {0};
    const char *value = split(argument, "=", &name);
    if (!value) return false;
    void *options = find_owner(targets, name.text);
    if (options) {
        note_option(settings, options, name.text);
        return set_field(argument, options, name.text, value) &&
               (options != &settings->level || pass_on(argument, settings, name.text, value));
    }
    Line names = {0};
    visit_fields(targets, list_field, &names);
    say_error("there is no option '%s'; the options are: %s", name.text, names.text);
    return false;
}

static bool read_size(const Argument *argument, DioAppOptions *app) {
    Line width = {0};
    const char *height = split(argument, "xX", &width);
    return height && set_field(argument, app, "width", width.text) &&
           set_field(argument, app, "height", height);
}

static void note_idle_options(Settings *settings) {
    if (settings->shadow_option && settings->blobs.cast_ground_shadow != DIO_BLOB_ON) {
        say_note("the option %s changes nothing without --set cast_ground_shadow=on",
                 settings->shadow_option);
    }
    if (settings->model.space == DIO_SPACE_2D) {
        say_note("space=2d matters only in a game; here, --camera front gives much the same view");
        settings->model.space = DIO_SPACE_3D;
    }
}

bool settings_read(Settings *settings, SettingsScope scope, const Arguments *arguments) {
    *settings = default_settings(scope);
    Targets targets = list_targets(settings, scope);
    bool valid = effects_read(&settings->effects, arguments) &&
                 limit_flag_read(&settings->limits, arguments);
    for (int i = 0; valid && i < arguments->count; i++) {
        const Argument *argument = &arguments->items[i];
        if (argument->flag == &set_flag) {
            valid = read_assignment(argument, &targets, settings);
        } else if (argument->flag == &size_flag) {
            valid = read_size(argument, &settings->app);
            settings->has_size = true;
        } else if (argument->flag == &background_flag) {
            valid = set_field(argument, &settings->app, "background", argument->text);
            settings->has_background = true;
        }
    }
    if (valid) note_idle_options(settings);
    return valid;
}

DioNode settings_spawn_model(const Settings *settings, DioApp *app, DioAsset asset,
                             DioError *error) {
    DioNode model = source_is_scene(dio_app_assets(app), asset)
                        ? dio_scene_spawn(app, asset, (DioNode){0}, &settings->model, error)
                        : dio_model_spawn(app, asset, &settings->model, error);
    if (model.id && !settings->level.right_handed) {
        DioVec3 scale = dio_node_scale(app, model);
        dio_node_set_scale(app, model, (DioVec3){-scale.x, scale.y, scale.z});
    }
    return model;
}

static void print_field(const void *options, const DioField *field, void *user) {
    (void)user;
    char value[256] = "";
    dio_options_get(options, field->name, value, sizeof value, NULL);
    Line term = {0}, choices = {0}, meaning = {0};
    line_add(&term, "%s=%s", field->name, value);
    line_add(&meaning, "%s", field->help);
    if (field->type == DIO_FIELD_ENUM) {
        for (const char *const *choice = field->choices; *choice; choice++) {
            line_add_item(&choices, "%s", *choice);
        }
        line_add(&meaning, " One of: %s.", choices.text);
    }
    help_print_entry(stdout, term.text, meaning.text);
}

void settings_print_help(SettingsScope scope) {
    Settings settings = default_settings(scope);
    Targets targets = list_targets(&settings, scope);
    fputs("\nOptions for --set, with their defaults:\n", stdout);
    visit_fields(&targets, print_field, NULL);
}
