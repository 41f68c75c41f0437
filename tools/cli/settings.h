// The library's options as the command line sets them. --set goes through the field tables, so a
// new option in the library is one here too, with its help.
#ifndef DIORAMA_CLI_SETTINGS_H
#define DIORAMA_CLI_SETTINGS_H

#include "command.h"
#include "effects.h"
#include "limit_flag.h"

#include <diorama/app.h>
#include <diorama/level.h>
#include <diorama/map.h>

typedef enum SettingsScope {
    SETTINGS_FOR_LOADING, // `load` alone
    SETTINGS_FOR_VIEWING,
    SETTINGS_FOR_PICTURES, // maps are as Tiled exports them, without their texts
} SettingsScope;

typedef struct Settings {
    DioLevelOptions level;
    DioModelOptions model; // these three take the fields that they share with it from the level
    DioBlobOptions blobs;  // for the model as a scene
    DioMapOptions map;
    DioLoadOptions load;
    DioAppOptions app;
    DioLimits limits;
    Effects effects;
    bool has_size, has_background; // they were given
    const char *model_only;        // an option that was given and means nothing to a map, or NULL
    const char *level_option;      // one that was given and means nothing to an effect, or NULL
    const char *shadow_option;     // one that was given and shapes the blobs, or NULL
} Settings;

extern const Flag set_flag, size_flag, background_flag;

// The defaults, changed by those three flags in the order given, by --effects and by --limit. Says
// what is wrong when it fails.
bool settings_read(Settings *settings, SettingsScope scope, const Arguments *arguments);

// Spawns a model as a level would be, but for its blobs.
DioNode settings_spawn_model(const Settings *settings, DioApp *app, DioAsset asset,
                             DioError *error);

void settings_print_help(SettingsScope scope);

#endif
