#include "game/scenes/sections.h"

#include "core/field.h"
#include "core/options.h"
#include "scene/blob_rules.h"
#include "scene/playhead.h"

#define ANY_PLACE .min = -1e12, .max = 1e12

static const DioField item_fields[] = {
    FIELD(ItemOptions, position, VEC3, "0,0,0", ANY_PLACE, .help = "Metres, from its parent."),
    FIELD(ItemOptions, rotation, VEC3, "0,0,0", .min = -1e4, .max = 1e4,
          .help = "Radians about X, then Y, then Z."),
    FIELD(ItemOptions, scale, VEC3, "1,1,1", ANY_PLACE,
          .help = "Of a placed model, on top of its import's."),
    FIELD(ItemOptions, visible, BOOL, "on", .help = "Off hides all that is under it too."),
    FIELD(ItemOptions, visibility_layer, INT, "-1", .min = -1, .max = 31,
          .help = "The visibility layer. -1 is its parent's."),
    FIELD(ItemOptions, tint, COLOR, "white", .help = "Multiplies down the tree."),
    FIELD(ItemOptions, opacity, FLOAT, "1", .max = 1, .help = "Multiplies down the tree."),
    FIELD(ItemOptions, unlit, BOOL, "off", .help = "Shows its colours without lights."),
    FIELD(ItemOptions, cast_sun_shadow, BOOL, "on", .help = "Into a sun's shadow maps."),
    FIELD(ItemOptions, cast_ground_shadow, ENUM, "inherit", .choices = blob_casting_names,
          .help = "Whether it has a blob shadow."),
    FIELD(ItemOptions, material, STRING, "", .help = "A .diomat, or a custom material's shader."),
    FIELD(ItemOptions, clip, STRING, "", .help = "One of the model's clips."),
    FIELD(ItemOptions, playing, BOOL, "on", .help = "Off holds the clip at its time."),
    FIELD(ItemOptions, loop, BOOL, "on", .help = "Off holds the clip's last pose."),
    FIELD(ItemOptions, speed, FLOAT, "1", .min = -LARGEST_SPEED, .max = LARGEST_SPEED,
          .help = "Clip seconds to a second. A negative speed plays backwards."),
    FIELD(ItemOptions, time, FLOAT, "0", .max = 1e9,
          .help = "Seconds into the clip at which it starts."),
};
static const DioFieldTable item_table =
    FIELD_TABLE(ItemOptions, dio_scene_file_options, item_fields);

const char *const section_names[] = {"",        "model",  "light",    "camera",     "effect",
                                     "emitter", "shader", "uniforms", "properties", NULL};

void section_defaults(Section section, void *options) {
    switch (section) {
    case SECTION_MODEL: dio_model_options_init(options, sizeof(DioModelOptions)); break;
    case SECTION_LIGHT: dio_light_options_init(options, sizeof(DioLightOptions)); break;
    case SECTION_CAMERA: dio_camera_options_init(options, sizeof(DioCameraOptions)); break;
    case SECTION_EFFECT: dio_effect_options_init(options, sizeof(DioEffectOptions)); break;
    case SECTION_EMITTER: dio_emitter_options_init(options, sizeof(DioEmitterOptions)); break;
    case SECTION_SHADER: dio_material_options_init(options, sizeof(DioMaterialOptions)); break;
    default: options_init(&item_table, options, sizeof(ItemOptions));
    }
}

void section_apply(const Settings *settings, Section section, void *options) {
    for (const Setting *option = settings->options; option; option = option->next) {
        if (option->section != section) continue;
        memcpy((char *)options + option->field->offset,
               option->file ? (const void *)&option->file->path : option->value,
               option->field->size);
    }
}

ItemOptions item_options_of(const Settings *settings) {
    ItemOptions options;
    section_defaults(SECTION_NODE, &options);
    section_apply(settings, SECTION_NODE, &options);
    return options;
}

bool settings_play(const Settings *settings) {
    for (const Setting *at = settings->options; at && at->section == SECTION_NODE; at = at->next) {
        if (at->field->offset >= offsetof(ItemOptions, clip)) return true;
    }
    return false;
}

bool settings_transform(const Settings *settings, Transform *transform) {
    const Setting *at = settings->options;
    for (; at && setting_is_transform(at); at = at->next) {
        DioVec3 value = *(const DioVec3 *)at->value;
        if (IS_ITEM_OPTION(at, position)) transform->position = value;
        if (IS_ITEM_OPTION(at, rotation)) transform->rotation = rotation_of_angles(value);
        if (IS_ITEM_OPTION(at, scale)) transform->scale = value;
    }
    return at != settings->options;
}

// An emitter's name is how it is found, and its files are packed and watched with its effect.
static bool is_the_effects_own(const DioField *field) {
    static const char *const names[] = {"name",        "image",      "material",      "model",
                                        "shape_model", "clip_files", "model_material"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(field->name, names[i]) == 0) return true;
    }
    return false;
}

bool subject_takes(Subject subject, Section section, const DioField *field) {
    DioSceneItemKind kind = subject.kind;
    if (subject.is_root) return section == SECTION_PROPERTIES;
    if (subject.is_inner && kind == DIO_ITEM_EFFECT)
        return section == SECTION_EMITTER && !(field && is_the_effects_own(field));
    bool has_meshes = kind == DIO_ITEM_MODEL || kind == DIO_ITEM_SCENE;
    switch (section) {
    case SECTION_NODE:
        if (!field || field->offset < offsetof(ItemOptions, unlit)) return true;
        return field->offset < offsetof(ItemOptions, clip) ? has_meshes : kind == DIO_ITEM_MODEL;
    case SECTION_MODEL: return has_meshes && !subject.is_inner;
    case SECTION_LIGHT: return subject.has_light || kind >= DIO_ITEM_DIRECTIONAL_LIGHT;
    case SECTION_CAMERA: return subject.has_camera || kind == DIO_ITEM_CAMERA;
    case SECTION_EFFECT: return kind == DIO_ITEM_EFFECT;
    case SECTION_SHADER:
    case SECTION_UNIFORMS: return has_meshes;
    default: return section == SECTION_PROPERTIES;
    }
}

void setting_name(const Setting *setting, char *name, size_t capacity) {
    text_format(name, capacity, "%s%s%s", section_names[setting->section],
                setting->section == SECTION_NODE ? "" : ".", setting->key);
}

DioQuat rotation_of_angles(DioVec3 angles) {
    DioQuat x = dio_quat_from_axis_angle((DioVec3){1, 0, 0}, angles.x);
    DioQuat y = dio_quat_from_axis_angle((DioVec3){0, 1, 0}, angles.y);
    DioQuat z = dio_quat_from_axis_angle((DioVec3){0, 0, 1}, angles.z);
    return quat_normalize(dio_quat_multiply(z, dio_quat_multiply(y, x)));
}

static float within_half_a_turn(double angle) {
    double wrapped = remainder(angle, 2 * M_PI);
    return fabs(wrapped) < 1e-7 ? 0 : (float)wrapped;
}

// By the half sum and half difference of X and Z, which stay exact when Y is a quarter turn.
DioVec3 angles_of_rotation(DioQuat rotation) {
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    double across = hypot(w - y, x + z), along = hypot(w + y, z - x);
    double sum = atan2(x + z, w - y), difference = atan2(z - x, w + y);
    // There only one of the two is defined.
    if (across < 1e-6) sum = difference;
    if (along < 1e-6) difference = sum;
    return (DioVec3){within_half_a_turn(sum - difference),
                     within_half_a_turn(2 * atan2(along, across) - M_PI / 2),
                     within_half_a_turn(sum + difference)};
}
