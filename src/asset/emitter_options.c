// The field tables of an emitter and of an effect's settings.
#include "asset/effect.h"

#include "asset/material.h"
#include "core/vector.h"

#define FAR 1e9
#define ANY .min = -FAR, .max = FAR
#define OPTION(...) FIELD(DioEmitterOptions, __VA_ARGS__)
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CHOICES(...) .choices = NAMES(__VA_ARGS__)

// The field of one item of an emitter's list.
#define ITEM(list, field_type, ...)                                                                \
    {                                                                                              \
        .name = #list, .type = DIO_FIELD_##field_type, .default_text = "",                         \
        .offset = offsetof(DioEmitterOptions, list.items) - offsetof(DioEmitterOptions, list),     \
        .size = MEMBER_SIZE(DioEmitterOptions, list.items[0]), __VA_ARGS__                         \
    }
#define GROUP_ITEM(list, fields, text)                                                             \
    ITEM(list, GROUP, .members = (fields), .member_count = COUNT_OF(fields), .help = (text))

#define RANGE_HELP "Its strength fades to nothing at this distance. 0 never fades."
#define IN_2D(value) " In 2D it starts as " value "."
#define AT_BIRTH_HELP " at birth, by the point of the duration."

static const DioField burst_fields[] = {
    FIELD(DioBurst, time, FLOAT, "0", .max = LONGEST_LIFE, .help = "Seconds into the duration."),
    FIELD(DioBurst, count, INT, "10", .max = MOST_PARTICLES, .help = "Of particles."),
    FIELD(DioBurst, repeat, INT, "0", .max = 1000,
          .help = "How many more times it fires in one duration."),
    FIELD(DioBurst, interval, FLOAT, "0.1", .max = LONGEST_LIFE,
          .help = "Seconds between repeats."),
};
static const DioField burst_item = GROUP_ITEM(bursts, burst_fields, "A burst.");

static const DioField attractor_fields[] = {
    FIELD(DioAttractor, position, VEC3, "0,0,0", ANY, .help = "In the node's space."),
    FIELD(DioAttractor, strength, FLOAT, "1", ANY, .help = "An acceleration. Below 0 it repels."),
    FIELD(DioAttractor, range, FLOAT, "0", .max = FAR, .help = RANGE_HELP),
    FIELD(DioAttractor, kill_radius, FLOAT, "0", .max = FAR,
          .help = "Particles that come this near die."),
    FIELD(DioAttractor, at_target, BOOL, "off",
          .help = "Its position is from the effect's target. Without one it does nothing."),
};
static const DioField attractor_item = GROUP_ITEM(attractors, attractor_fields, "An attractor.");

static const DioField vortex_fields[] = {
    FIELD(DioVortex, position, VEC3, "0,0,0", ANY, .help = "In the node's space."),
    FIELD(DioVortex, axis, VEC3, "0,1,0", ANY, .help = "In 2D it is always Z."),
    FIELD(DioVortex, strength, FLOAT, "1", ANY,
          .help = "An acceleration round the axis: anticlockwise from its tip, clockwise in 2D."),
    FIELD(DioVortex, pull, FLOAT, "0", ANY, .help = "An acceleration towards the axis."),
    FIELD(DioVortex, range, FLOAT, "0", .max = FAR, .help = RANGE_HELP),
};
static const DioField vortex_item = GROUP_ITEM(vortices, vortex_fields, "A vortex.");

static const DioField sub_emitter_fields[] = {
    FIELD(DioSubEmitter, emitter, STRING, "", .help = "The name of another emitter."),
    FIELD(DioSubEmitter, at, ENUM, "death", CHOICES("death", "birth", "collision"),
          .help = "What sets it off."),
    FIELD(DioSubEmitter, count, INT, "1", .max = MOST_PARTICLES,
          .help = "Particles that it emits each time."),
    FIELD(DioSubEmitter, skip, FLOAT, "0", .max = 1, .help = "The chance that it does not."),
};
static const DioField sub_emitter_item =
    GROUP_ITEM(sub_emitters, sub_emitter_fields, "A sub-emitter.");

static const DioField uniform_fields[] = {
    FIELD(DioEmitterUniform, name, STRING, "", .help = "As in the shader."),
    FIELD(DioEmitterUniform, image, STRING, "", .help = "For a texture."),
    FIELD(DioEmitterUniform, x, FLOAT, "0", ANY, .help = "For a float or a vector."),
    FIELD(DioEmitterUniform, y, FLOAT, "0", ANY, .help = "For a vector."),
    FIELD(DioEmitterUniform, z, FLOAT, "0", ANY, .help = "For a vec3 or a vec4."),
    FIELD(DioEmitterUniform, w, FLOAT, "0", ANY, .help = "For a vec4."),
};
static const DioField uniform_item = GROUP_ITEM(uniforms, uniform_fields, "A uniform.");

static const DioField clip_file_item = ITEM(clip_files, STRING, .help = "A file with clips.");

static const DioField emitter_fields[] = {
    OPTION(name, STRING, "", .help = "For sub-emitters and for the game. No two may share one."),
    OPTION(enabled, BOOL, "on", .help = "Off emits nothing."),
    OPTION(space, ENUM, "world", CHOICES("world", "local"),
           .help = "Whether particles stay behind when the node moves, or move with it."),
    OPTION(max_particles, INT, "100000", .min = 1, .max = MOST_PARTICLES,
           .help = "Births beyond it are left out, with one warning."),

    OPTION(delay, FLOAT, "0", .max = LONGEST_LIFE, .help = "Seconds before it starts."),
    OPTION(duration, FLOAT, "1", .min = 0.001, .max = LONGEST_LIFE,
           .help = "Seconds for which it emits."),
    OPTION(loop, BOOL, "on", .help = "Starts the duration again, without the delay."),
    OPTION(rate, FLOAT, "10", .max = FAR, .help = "Births a second."),
    OPTION(rate_over_duration, CURVE, "1", .max = FAR, .help = "Multiplies the rate."),
    OPTION(rate_per_distance, FLOAT, "0", .max = FAR,
           .help = "Births for each unit that the node moves in the world."),
    LIST_FIELD(DioEmitterOptions, bursts, burst_item, .help = "Many births at one moment."),

    OPTION(shape, ENUM, "point", CHOICES("point", "box", "circle", "sphere", "cone", "mesh"),
           .help = "Where particles are born."),
    OPTION(position, VEC3, "0,0,0", ANY, .help = "Of the shape's centre, in the node's space."),
    OPTION(direction, VEC3, "unset", ANY, .optional = true,
           .help = "In which they set off, and the axis of a circle or cone. Unset is up."),
    OPTION(spread, FLOAT, "0", .max = PI,
           .help = "Radians that each may stray from its direction; pi is any way at all."),
    OPTION(outward, BOOL, "off",
           .help = "They set off away from the shape's centre, or along a mesh's normal."),
    OPTION(box_size, VEC3, "1,1,1", .max = FAR,
           .help = "The whole sides of a box." IN_2D("64,64,64")),
    OPTION(radius, FLOAT, "0.5", .max = FAR,
           .help = "Of a circle, a sphere or a cone's base." IN_2D("32")),
    OPTION(thickness, FLOAT, "1", .max = 1,
           .help = "The share of the radius that emits: 0 is the rim or the surface."),
    OPTION(outer_angle, FLOAT, "0.4", .max = PI,
           .help = "Radians from a cone's axis, at the rim of its base."),
    OPTION(shape_model, STRING, "", .help = "The mesh shape's model. Empty is `model`."),
    OPTION(shape_scale, FLOAT, "1", .max = FAR, .help = "Multiplies that model's size."),
    OPTION(shape_from, ENUM, "triangles", CHOICES("triangles", "edges", "vertices"),
           .help = "What of the mesh emits."),
    OPTION(shape_clip, STRING, "",
           .help =
               "The clip that poses the mesh. Empty is the first, or on the drawn model its clip."),

    OPTION(lifetime, RANGE, "1", .max = LONGEST_LIFE, .help = "Seconds."),
    OPTION(lifetime_over_duration, CURVE, "1", .max = FAR,
           .help = "Multiplies the lifetime" AT_BIRTH_HELP),
    OPTION(speed, RANGE, "1", ANY, .help = "At birth." IN_2D("64")),
    OPTION(speed_over_duration, CURVE, "1", ANY, .help = "Multiplies the speed" AT_BIRTH_HELP),
    OPTION(speed_over_life, CURVE, "1", ANY, .help = "Multiplies the velocity."),
    OPTION(inherit_velocity, FLOAT, "0", ANY,
           .help = "The share that each takes of the node's velocity, or its parent particle's."),
    OPTION(size, RANGE, "1", .max = FAR,
           .help = "The width of a billboard, trail or beam, or a model's scale." IN_2D("16")),
    OPTION(size_over_duration, CURVE, "1", .max = FAR, .help = "Multiplies the size" AT_BIRTH_HELP),
    OPTION(size_over_life, CURVE, "1", .max = FAR, .help = "Multiplies the size."),
    OPTION(rotation, RANGE, "0", ANY, .help = "Radians at birth."),
    OPTION(spin, RANGE, "0", ANY, .help = "Radians a second."),
    OPTION(rotation_over_duration, CURVE, "0", ANY, .help = "Adds to the rotation" AT_BIRTH_HELP),
    OPTION(rotation_over_life, CURVE, "0", ANY, .help = "Adds to the rotation."),
    OPTION(color, COLOR, "white", .help = "Of every particle."),
    OPTION(color_range, GRADIENT, "white",
           .help = "Each takes a random point of it, which multiplies the colour."),
    OPTION(color_over_duration, GRADIENT, "white", .help = "Multiplies the colour" AT_BIRTH_HELP),
    OPTION(color_over_life, GRADIENT, "white", .help = "Multiplies the colour."),

    OPTION(gravity, VEC3, "0,0,0", ANY, .help = "An acceleration along the world's axes."),
    OPTION(drag, FLOAT, "0", .max = 1000, .help = "Speed falls as exp(-drag * seconds)."),
    OPTION(noise, FLOAT, "0", .max = FAR, .help = "A swirling acceleration's root mean square."),
    OPTION(noise_size, FLOAT, "1", .min = 1e-6, .max = FAR,
           .help = "The width of a swirl." IN_2D("64")),
    OPTION(noise_speed, FLOAT, "0.25", .max = 1000,
           .help = "How many times a second the swirls change."),
    LIST_FIELD(DioEmitterOptions, attractors, attractor_item, .help = "Points that pull or push."),
    LIST_FIELD(DioEmitterOptions, vortices, vortex_item, .help = "Axes to whirl round."),

    OPTION(collision, ENUM, "none", CHOICES("none", "plane", "ground"),
           .help = "What they meet. The ground is every solid body."),
    OPTION(contact, ENUM, "bounce", CHOICES("bounce", "run", "die"),
           .help = "What they do there. Run keeps to the surface, uphill and down."),
    OPTION(plane_point, VEC3, "0,0,0", ANY, .help = "Any point of the plane."),
    OPTION(plane_normal, VEC3, "unset", ANY, .optional = true, .help = "Unset is up."),
    OPTION(plane_is_local, BOOL, "off",
           .help = "The plane is in the node's space, not the world's."),
    OPTION(collision_mask, MASK, "0xFFFFFFFF", .help = "The layers that count as ground."),
    OPTION(collision_radius, FLOAT, "0", .max = FAR, .help = "How far from a surface they stay."),
    OPTION(bounce, FLOAT, "0.5", .max = 1,
           .help = "The share of the speed into the surface that comes back."),
    OPTION(friction, FLOAT, "0", .max = 1000, .help = "Coulomb's coefficient, for a bounce."),
    LIST_FIELD(DioEmitterOptions, sub_emitters, sub_emitter_item,
               .help = "Emitters that each particle sets off."),

    OPTION(draw, ENUM, "auto", CHOICES("auto", "billboard", "trail", "beam", "model", "none"),
           .help = "Auto is models if there is a `model`, and otherwise billboards."),
    OPTION(sort, ENUM, "none", CHOICES("none", "depth", "oldest_in_front", "newest_in_front"),
           .help = "The order in which its particles are drawn."),
    OPTION(pivot, VEC3, "0,0,0", ANY,
           .help = "The point of a model, or of a billboard 1 wide, that is at the particle."),
    OPTION(material, STRING, "", .help = "The shader file of a custom material."),
    OPTION(material_alpha, ENUM, "inherit", CHOICES("inherit", "mask", "blend", "additive"),
           .help = "What that material's alpha does."),
    LIST_FIELD(DioEmitterOptions, uniforms, uniform_item, .help = "That material's values."),

    OPTION(image, STRING, "", .help = "Empty is a soft dot."),
    OPTION(blend, ENUM, "normal", CHOICES("normal", "additive", "multiply", "screen"),
           .help = "How it covers what is behind it."),
    OPTION(filter, ENUM, "auto", .choices = filter_names, .help = "For the image."),
    OPTION(lit, BOOL, "off", .help = "Lights shade it."),
    OPTION(brightness, FLOAT, "1", .max = 1000, .help = "Multiplies the light that it shows."),
    OPTION(facing, ENUM, "camera", CHOICES("camera", "upright", "flat", "velocity"),
           .help = "How a billboard is turned."),
    OPTION(aspect, FLOAT, "unset", .max = FAR, .optional = true,
           .help = "A billboard's height over its width. Unset is the frame's own."),
    OPTION(stretch, FLOAT, "0.05", .max = LONGEST_LIFE,
           .help = "Seconds of travel that facing its velocity adds to a billboard's length."),
    OPTION(sheet_columns, INT, "1", .min = 1, .max = 4096, .help = "Cuts the image into frames."),
    OPTION(sheet_rows, INT, "1", .min = 1, .max = 4096, .help = "Cuts the image into frames."),
    OPTION(sheet_frames, INT, "0", .max = 1 << 24, .help = "How many are used. 0 is all."),
    OPTION(sheet_rate, FLOAT, "unset", .max = FAR, .optional = true,
           .help = "Frames a second, looping. Unset plays them once in a life."),
    OPTION(sheet_random_start, BOOL, "off", .help = "Each starts at a random frame."),

    OPTION(trail_time, FLOAT, "0.5", .min = 0.001, .max = LONGEST_LIFE,
           .help = "Seconds of its way that a trail shows."),
    OPTION(trail_points, INT, "16", .min = 2, .max = 256, .help = "Along each trail."),
    OPTION(trail_width, CURVE, "1", .max = FAR,
           .help = "Multiplies the width of a trail or beam, from head to tail."),
    OPTION(trail_color, GRADIENT, "white", .help = "Multiplies its colour likewise."),
    OPTION(trail_gravity, VEC3, "0,0,0", ANY, .help = "An acceleration that sways a trail."),
    OPTION(trail_inertia, FLOAT, "0", .max = 1,
           .help = "The share of the particle's velocity that its trail goes on with."),
    OPTION(trail_drag, FLOAT, "0", .max = 1000, .help = "Slows that sway, as `drag` does."),

    OPTION(beam_end, VEC3, "0,1,0", ANY,
           .help = "Where each beam ends, in the node's space." IN_2D("0,-64,0")),
    OPTION(beam_arc, VEC3, "0,0,0", ANY, .help = "How far its middle bows from the straight line."),
    OPTION(beam_segments, INT, "16", .min = 1, .max = 256, .help = "Along each beam."),
    OPTION(beam_jitter, FLOAT, "0", .max = FAR, .help = "How far its joints stray."),
    OPTION(beam_jitter_rate, FLOAT, "20", .max = 1000, .help = "How many times a second they do."),
    OPTION(tile_length, FLOAT, "unset", .min = 1e-6, .max = FAR, .optional = true,
           .help = "Of one repeat of the image along a trail or beam. Unset stretches it once."),
    OPTION(scroll, FLOAT, "0", ANY, .help = "Repeats a second by which that image moves."),

    OPTION(model, STRING, "", .help = "Any model that the engine loads."),
    OPTION(model_material, STRING, "",
           .help = "A material's or model's file, whose first material replaces the model's own."),
    OPTION(flip_v, BOOL, "off", .help = "Turns the model's textures upside down."),
    OPTION(align_to_velocity, BOOL, "off", .help = "Turns the model's +Z along its velocity."),
    OPTION(rotation_axis, VEC3, "0,1,0", ANY, .optional = true,
           .help = "Of a model's rotation and spin. Unset gives each its own."),
    OPTION(cast_ground_shadow, BOOL, "off", .help = "Each model casts a blob shadow."),
    OPTION(cast_sun_shadow, BOOL, "off", .help = "Each model casts the sun's shadow."),
    OPTION(tangents, BOOL, "off", .help = "Off still has them for a material that needs them."),
    OPTION(clip, STRING, "", .help = "The clip that the model plays. Empty is the first."),
    OPTION(clip_speed, FLOAT, "1", ANY, .help = "Below 0 plays backwards."),
    OPTION(clip_loop, BOOL, "on", .help = "Off holds the last frame."),
    LIST_FIELD(DioEmitterOptions, clip_files, clip_file_item,
               .help = "More files to take clips from."),
    OPTION(per_particle_phase, BOOL, "off", .help = "Each is at its own point of the clip."),
    OPTION(baked_frames, INT, "30", .min = 2, .max = 240, .help = "In the table of poses."),
    OPTION(interpolate_frames, BOOL, "on", .help = "Blends between baked frames."),
    OPTION(phase_from, ENUM, "random", CHOICES("random", "lifetime"),
           .help = "Lifetime plays the clip once in each life, and implies per_particle_phase."),
    OPTION(clock, ENUM, "world", CHOICES("world", "effect"), .help = "That the clip plays by."),
    OPTION(pose_table_limit, FLOAT, "32", .max = 64,
           .help = "MiB that a table of poses may take. Past it the joints are baked instead."),
};
const DioFieldTable emitter_options_table =
    FIELD_TABLE(DioEmitterOptions, dio_emitter_options, emitter_fields);

void dio_emitter_options_init(DioEmitterOptions *options, size_t size) {
    options_init(&emitter_options_table, options, size);
}

void dio_emitter_options_2d_init(DioEmitterOptions *options, size_t size) {
    options_init(&emitter_options_table, options, size);
    if (!options || size < offsetof(DioEmitterOptions, beam_arc)) return;
    options->size = (DioRange){16, 16};
    options->speed = (DioRange){64, 64};
    options->radius = 32;
    options->box_size = (DioVec3){64, 64, 64};
    options->noise_size = 64;
    options->beam_end = (DioVec3){0, -64, 0};
}

static const DioField settings_fields[] = {
    FIELD(DioEffectSettings, is_2d, BOOL, "off", .help = "It is in 2D: pixels, with Y down."),
    FIELD(DioEffectSettings, seed, INT, "-1", .min = -1, .max = INT32_MAX,
          .help = "The same seed gives the same particles. -1 gives each node another."),
    FIELD(DioEffectSettings, prewarm, FLOAT, "0", .max = 600,
          .help = "Seconds that it has already run when it starts."),
    FIELD(DioEffectSettings, teleport_distance, FLOAT, "unset", .max = FAR, .optional = true,
          .help = "A longer move in one step is a jump. Unset is 10 metres, or 500 pixels."),
};
const DioFieldTable effect_settings_table =
    FIELD_TABLE(DioEffectSettings, dio_effect_settings, settings_fields);

void dio_effect_settings_init(DioEffectSettings *settings, size_t size) {
    options_init(&effect_settings_table, settings, size);
}
