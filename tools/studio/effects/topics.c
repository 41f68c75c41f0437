#include "topics.h"

#include <stdio.h>
#include <string.h>

static const Topic topics[] = {
    {"", "", true, " name "},
    {"Look", "What each particle is drawn as", true,
     " draw model image size color blend brightness facing stretch aspect align_to_velocity lit "},
    {"Animation", "The clip that the model plays", true,
     " clip clip_speed clip_loop clip_files clock per_particle_phase phase_from baked_frames "
     "interpolate_frames pose_table_limit "},
    {"Trail or beam", "The ribbon of each particle", true,
     " trail_time trail_points beam_end beam_arc beam_segments beam_jitter beam_jitter_rate "
     "trail_width trail_color trail_gravity trail_inertia trail_drag tile_length scroll "},
    {"Births", "When particles are born, how many, and how long they live", true,
     " rate lifetime bursts loop duration delay rate_per_distance max_particles enabled "},
    {"Shape", "Where they are born, and how they set off", true,
     " shape box_size radius thickness outer_angle shape_model shape_scale shape_from shape_clip "
     "position speed direction spread outward inherit_velocity space "},
    {"Over each life", "How a particle changes from its birth to its death", true,
     " color_over_life size_over_life speed_over_life rotation_over_life "},
    {"Variety and turning", "How particles differ, and how they turn", false,
     " color_range rotation spin rotation_axis pivot "},
    {"Forces", "What moves them", false,
     " gravity drag noise noise_size noise_speed attractors vortices "},
    {"Collision", "What they meet", false,
     " collision contact plane_point plane_normal plane_is_local collision_mask collision_radius "
     "bounce friction "},
    {"Sub-emitters", "Other emitters that each particle sets off", false, " sub_emitters "},
    {"Over the duration", "How the newborn differ as the emitter's duration goes by", false,
     " rate_over_duration lifetime_over_duration speed_over_duration size_over_duration "
     "rotation_over_duration color_over_duration "},
    {"Sprite sheet", "Cuts the image into frames, and plays them", false,
     " sheet_columns sheet_rows sheet_frames sheet_rate sheet_random_start "},
    {"Material and shadows", "Custom shaders, sorting and shadows", false,
     " material material_alpha uniforms model_material filter flip_v tangents sort cast_sun_shadow "
     "cast_ground_shadow "},
    {"More", "Further options", true, NULL},
};

enum { TOPIC_COUNT = sizeof topics / sizeof *topics };

const Topic *topic_at(int index) { return index < TOPIC_COUNT ? &topics[index] : NULL; }

static bool is_among(const char *names, const char *name) {
    size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at + 1, name));) {
        if (at[-1] == ' ' && at[length] == ' ') return true;
    }
    return false;
}

static const DioField *next_without_topic(const DioEmitterOptions *emitter, int *cursor) {
    for (const DioField *field; (field = dio_options_field(emitter, (*cursor)++));) {
        const Topic *topic = topics;
        while (topic->options && !is_among(topic->options, field->name)) topic++;
        if (!topic->options) return field;
    }
    return NULL;
}

const DioField *topic_next(const Topic *topic, const DioEmitterOptions *emitter, int *cursor) {
    if (!topic->options) return next_without_topic(emitter, cursor);
    const DioField *field = NULL;
    while (!field && topic->options[*cursor + 1]) {
        const char *start = topic->options + *cursor + 1;
        int length = (int)strcspn(start, " ");
        char name[64];
        snprintf(name, sizeof name, "%.*s", length, start);
        *cursor += length + 1;
        field = dio_options_find(emitter, name);
    }
    return field;
}

static bool is_given(const char *text) { return text && *text; }

DioParticleForm emitter_draws(const DioEmitterOptions *emitter) {
    if (emitter->draw != DIO_DRAW_AUTO) return emitter->draw;
    return is_given(emitter->model) ? DIO_DRAW_MODEL : DIO_DRAW_BILLBOARD;
}

bool emitter_lacks_model(const DioEmitterOptions *emitter) {
    return !is_given(emitter->model) &&
           (emitter->draw == DIO_DRAW_MODEL ||
            (emitter->shape == DIO_EMIT_MESH && !is_given(emitter->shape_model)));
}

typedef struct Rule {
    const char *options; // as in a topic
    bool applies;
} Rule;

static bool passes(const Rule *rules, const char *name) {
    for (; rules->options; rules++) {
        if (!rules->applies && is_among(rules->options, name)) return false;
    }
    return true;
}

static bool suits_motion(const DioEmitterOptions *emitter, const char *name) {
    DioEmitterShape shape = emitter->shape;
    bool collides = emitter->collision != DIO_COLLIDE_NONE;
    const Rule rules[] = {
        {" box_size ", shape == DIO_EMIT_BOX},
        {" radius thickness ",
         shape == DIO_EMIT_CIRCLE || shape == DIO_EMIT_SPHERE || shape == DIO_EMIT_CONE},
        {" outer_angle ", shape == DIO_EMIT_CONE},
        {" shape_model shape_scale shape_from shape_clip ", shape == DIO_EMIT_MESH},
        {" noise_size noise_speed ", emitter->noise > 0},
        {" contact collision_radius ", collides},
        {" plane_point plane_normal plane_is_local ", emitter->collision == DIO_COLLIDE_PLANE},
        {" collision_mask ", emitter->collision == DIO_COLLIDE_GROUND},
        {" bounce friction ", collides && emitter->contact == DIO_CONTACT_BOUNCE},
        {0}};
    return passes(rules, name);
}

static bool suits_drawing(const DioEmitterOptions *emitter, const char *name) {
    DioParticleForm form = emitter_draws(emitter);
    bool is_drawn = form != DIO_DRAW_NONE, is_model = form == DIO_DRAW_MODEL;
    bool is_billboard = form == DIO_DRAW_BILLBOARD, is_mesh = emitter->shape == DIO_EMIT_MESH;
    bool by_lifetime = emitter->phase_from == DIO_PHASE_LIFETIME;
    const Rule rules[] = {
        {" size color color_range color_over_life color_over_duration size_over_life "
         "size_over_duration sort material filter ",
         is_drawn},
        {" material_alpha uniforms ", is_drawn && is_given(emitter->material)},
        {" image blend brightness facing lit sheet_columns sheet_rows ", is_drawn && !is_model},
        {" sheet_frames sheet_rate sheet_random_start ",
         is_drawn && !is_model && (emitter->sheet_columns > 1 || emitter->sheet_rows > 1)},
        {" aspect ", is_billboard},
        {" stretch ", is_billboard && emitter->facing == DIO_FACE_VELOCITY},
        {" rotation spin rotation_over_life rotation_over_duration pivot ",
         is_billboard || is_model},
        {" trail_width trail_color tile_length scroll ",
         form == DIO_DRAW_TRAIL || form == DIO_DRAW_BEAM},
        {" trail_time trail_points trail_gravity trail_inertia trail_drag ",
         form == DIO_DRAW_TRAIL},
        {" beam_end beam_arc beam_segments beam_jitter beam_jitter_rate ", form == DIO_DRAW_BEAM},
        {" model ", is_model || emitter->draw == DIO_DRAW_AUTO ||
                        (is_mesh && is_given(emitter->model) && !is_given(emitter->shape_model))},
        {" model_material flip_v align_to_velocity rotation_axis cast_ground_shadow "
         "cast_sun_shadow tangents "
         "clip per_particle_phase phase_from ",
         is_model},
        {" clip_speed clip_loop clip_files clock ", is_model || is_mesh},
        {" baked_frames interpolate_frames pose_table_limit ",
         is_model && (emitter->per_particle_phase || by_lifetime)},
        {0}};
    return passes(rules, name);
}

bool option_applies(const DioEmitterOptions *emitter, const DioField *field) {
    return suits_motion(emitter, field->name) && suits_drawing(emitter, field->name);
}
