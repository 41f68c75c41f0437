#include "render/upright_pass.h"

#include "render/lights.h"
#include "render/swarm_list.h"
#include "scene/materials.h"

// A depth buffer of 24 bits then leaves each at least 14, or a particle 12.
enum { MOST_SLICES = 1024, MOST_PARTICLE_SLICES = 4096 };

typedef struct Group {
    DioBounds box;
    uint32_t slice_count;
    const SwarmSight *swarm; // if the slices are its particles, and not models
    uint32_t first_particle;
    bool is_quads; // if it is what the particle pass has prepared
} Group;

// With room for what its custom material may do to it.
static DioBounds box_of(const Scene *scene, const MeshNode *mesh) {
    DioBounds box = collect_bounds(scene, mesh);
    const CustomMaterial *material = style_material(scene->materials, mesh->style);
    if (!material) return box;
    DioVec3 reach = vec3_scale((DioVec3){1, 1, 1}, material->options.reach);
    return (DioBounds){vec3_sub(box.min, reach), vec3_add(box.max, reach)};
}

static bool add_model(Painter *painter, uint32_t root, Group *group) {
    const Scene *scene = painter->scene;
    const NodeTree *tree = &scene->tree;
    WorldPass *world = painter->world;
    uint32_t before = world->sliced.count;
    DioRect sees = canvas_sees(painter->canvas);
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(tree, slot, root)) {
        uint32_t index = scene->details.items[slot].mesh;
        if (index == NO_INDEX || !(tree->looks[slot].layer_mask & painter->shot->options.cull_mask))
            continue;
        const MeshNode *mesh = &scene->meshes.items[index];
        DioBounds box = box_of(scene, mesh);
        DioVec3 size = vec3_sub(box.max, box.min);
        if (!vec3_is_finite(size) ||
            !rects_meet((DioRect){box.min.x, box.min.y, size.x, size.y}, sees)) {
            painter->stats->culled++;
            continue;
        }
        if (!ARRAY_PUSH(world->sliced, (SlicedMesh){mesh, (uint16_t)group->slice_count}))
            return false;
        group->box = bounds_union(group->box, box);
    }
    group->slice_count += world->sliced.count > before;
    return true;
}

// Looking along +Z in the 2D world, or along -Z at the same thing with Y and Z turned round. The
// first slice is at the back.
static View view_of(const Painter *painter, const Lens2d *lens, const Group *group, float depth,
                    bool turned) {
    DioVec2 size = painter->area.size, center = lens_to_world(lens, vec2_scale(size, 0.5f));
    DioVec2 right = {lens->to_view.m[0][0], lens->to_view.m[0][1]};
    float y = turned ? -1.0f : 1.0f, back = (group->box.min.z + group->box.max.z + depth) / 2;
    DioCameraOptions options = {.projection = DIO_PROJECTION_ORTHOGRAPHIC,
                                .height = size.y / vec2_length(right),
                                .near_plane = back - depth * (float)group->slice_count,
                                .far_plane = back,
                                .cull_mask = painter->shot->options.cull_mask};
    Affine camera = {{{right.x, right.y, 0, center.x},
                      {right.y * y, -right.x * y, 0, center.y * y},
                      {0, 0, -y, 0}}};
    return view_from_camera(&options, &camera, size.x / size.y);
}

// Until the stage has a base light, a model is lit all over, as a sprite without a normal map is.
static void light_frame(const Painter *painter, FrameUniforms *frame, bool floating) {
    const Scene *scene = painter->scene;
    AmbientLevel base = ambient_level(scene, AMBIENT_BASE);
    frame->grid = painter->shading.grid;
    frame->has_lights_2d = !floating && painter->shading.lights != LIGHTS_NONE ? 1.0f : 0.0f;
    if (floating || (!base.is_set && painter->options->default_lights)) {
        lights_use_default_rig(frame);
        return;
    }
    DioLinearColor ambient = dio_color_to_linear(base.color);
    frame->sun_count = 0;
    vec3_store(frame->sky, (DioVec3){ambient.r, ambient.g, ambient.b});
    vec3_store(frame->ground, (DioVec3){ambient.r, ambient.g, ambient.b});
}

static bool collect_group(Painter *painter, const View *view, const Group *group, float depth) {
    WorldPass *world = painter->world;
    if (!group->swarm) {
        Slices slices = {world->sliced.items, world->sliced.count, depth};
        return collect_slices(painter->scene, view, slices, world->resources, &world->list,
                              painter->error);
    }
    draw_list_begin(&world->list);
    return (swarm_sight_add(group->swarm, painter->scene, group->first_particle, group->slice_count,
                            0, &world->list) &&
            draw_list_finish(&world->list)) ||
           error_no_memory(painter->error);
}

static bool draw_meshes(Painter *painter, const Lens2d *lens, const Group *group, bool floating) {
    WorldPass *world = painter->world;
    float depth = (group->box.max.z - group->box.min.z) * 1.02f + 1;
    View view = view_of(painter, lens, group, depth, false);
    if (painter->scene->materials) view_grow(&view, painter->scene->materials->reach);
    if (!collect_group(painter, &view, group, depth)) return false;
    // Shading takes +Y for up.
    for (uint32_t i = 0; i < world->list.instances.count; i++) {
        float(*m)[4] = world->list.instances.items[i].world.m;
        float4_store(m[1], -float4_load(m[1]));
        float4_store(m[2], -float4_load(m[2]));
    }
    view = view_of(painter, lens, group, depth, true);
    world_pass_describe_view(&world->frame, &view, painter->options);
    world->frame.needs = PASS_IN_2D;
    world->frame.slice_depth = 2 / (float)group->slice_count;
    light_frame(painter, &world->frame, floating);
    world_pass_count(&world->list, painter->stats);
    return mesh_pass_draw(&world->meshes, world->resources, &world->frame, &world->list,
                          painter->options->filter, painter->error);
}

static bool draw_quads(Painter *painter, const Lens2d *lens, const Group *group, bool floating) {
    WorldPass *world = painter->world;
    View view = view_of(painter, lens, group, group->box.max.z - group->box.min.z + 2, true);
    world_pass_describe_view(&world->frame, &view, painter->options);
    light_frame(painter, &world->frame, floating);
    return mesh_pass_upload(&world->meshes, world->resources->gpu, &world->frame, &(DrawList){0},
                            painter->error) &&
           particle_pass_draw_next(&world->particles, world->resources, painter->error);
}

// The pixels of the area that the group may cover, from its top left.
static DioRect pixels_of(const CanvasArea *area, const Lens2d *lens, DioBounds box) {
    Affine to_view = lens_times(lens, &AFFINE_IDENTITY);
    DioRect rect = affine_rect(
        &to_view, (DioRect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y});
    float width = (float)area->pixels.width, height = (float)area->pixels.height;
    float across = width / area->size.x, down = height / area->size.y;
    float left = floorf(rect.x * across) - 1, top = floorf(rect.y * down) - 1;
    DioRect whole = {left, top, ceilf(rect.width * across) + 3, ceilf(rect.height * down) + 3};
    return rect_overlap(whole, (DioRect){0, 0, width, height});
}

// The target has its bottom row first.
static Quad quad_over(const CanvasArea *area, const Lens2d *lens, DioRect pixels) {
    float width = (float)area->pixels.width, height = (float)area->pixels.height;
    float bottom = height - pixels.y - pixels.height;
    Quad quad = quad_of_rect(pixels, (TexelBox){(uint16_t)pixels.x, (uint16_t)bottom,
                                                (uint16_t)(pixels.x + pixels.width),
                                                (uint16_t)(bottom + pixels.height)});
    for (int i = 0; i < 4; i++) {
        DioVec2 corner = quad.corners[i];
        quad.texels.corners[i].y = height - corner.y;
        quad.corners[i] = lens_to_world(
            lens, (DioVec2){corner.x * area->size.x / width, corner.y * area->size.y / height});
    }
    return quad;
}

static void draw_group(Painter *painter, const Lens2d *lens, const Group *group, Paint paint,
                       unsigned effects, bool floating) {
    Canvas *canvas = painter->canvas;
    Gpu *gpu = painter->world->resources->gpu;
    DioRect pixels = pixels_of(&painter->area, lens, group->box);
    if (pixels.width == 0 || pixels.height == 0) return;
    Quad quad = quad_over(&painter->area, lens, pixels);
    canvas_flush(canvas);
    const GpuTarget *target = painter_mesh_target(painter);
    if (target) {
        TexelBox box = quad.texels.limits[0];
        gpu_set_scissor(&(GpuRect){box.left, box.top, box.right - box.left, box.bottom - box.top});
        gpu_target_clear(gpu, (float[4]){0});
        painter->failed |=
            !(group->is_quads ? draw_quads : draw_meshes)(painter, lens, group, floating);
        gpu_target_resolve(target);
        gpu_set_scissor(NULL);
    }
    gpu_target_bind(gpu, painter->output);
    if (!target) return;
    Surface surface = {.image = {.width = target->shape.width, .height = target->shape.height},
                       .texture = target->color.id};
    canvas_set_paint(canvas,
                     (Paint){&surface, NULL, paint.finish, paint.blend, DIO_FILTER_NEAREST, false});
    canvas_set_effects(canvas, effects | EFFECT_LINEAR);
    canvas_add(canvas, &quad, &AFFINE_IDENTITY, PACKED_WHITE);
    canvas_flush(canvas);
    canvas_set_effects(canvas, effects);
    canvas_set_paint(canvas, (Paint){0});
}

void upright_pass_draw_quads(Painter *painter, const Lens2d *lens, DioBounds box, Paint paint,
                             unsigned effects, bool floating) {
    draw_group(painter, lens, &(Group){box, 1, .is_quads = true}, paint, effects, floating);
}

void upright_pass_draw(Painter *painter, const Lens2d *lens, Flat *const *flats, uint32_t count,
                       unsigned effects, bool floating) {
    for (uint32_t next = 0; next < count;) {
        Group group = {.box = BOUNDS_EMPTY};
        painter->world->sliced.count = 0;
        for (; next < count && group.slice_count < MOST_SLICES; next++) {
            uint32_t root = flats[next]->slot;
            if (!tree_turns_upright(&painter->scene->tree, root) ||
                add_model(painter, root, &group))
                continue;
            painter->failed = !error_no_memory(painter->error);
            return;
        }
        if (group.slice_count > 0)
            draw_group(painter, lens, &group, flats[0]->paint, effects, floating);
    }
}

void upright_pass_draw_swarm(Painter *painter, const Lens2d *lens, Swarm *swarm, Paint paint,
                             unsigned effects, bool floating) {
    WorldPass *world = painter->world;
    const Scene *scene = painter->scene;
    SwarmSight sight;
    painter->failed |= !swarm_sight_begin(&sight, scene, swarm, world->resources, painter->error);
    if (!sight.copy) return;
    const CustomMaterial *material = style_material(scene->materials, swarm_style(scene, swarm));
    float reach = material ? material->options.reach : 0;
    Group group = {bounds_grown(sight.box, reach), 1, .swarm = &sight};
    DioVec3 size = vec3_sub(group.box.max, group.box.min);
    if (!vec3_is_finite(size)) return;
    View view = view_of(painter, lens, &group, size.z * 1.02f + 1, false);
    view_grow(&view, reach);
    draw_list_begin(&world->list);
    if (!swarm_sight_pick(&sight, &view, &world->list)) {
        painter->failed = !error_no_memory(painter->error);
        return;
    }
    painter->stats->culled += world->list.culled;
    for (; group.first_particle < sight.count; group.first_particle += group.slice_count) {
        uint32_t left = sight.count - group.first_particle;
        group.slice_count = left < MOST_PARTICLE_SLICES ? left : MOST_PARTICLE_SLICES;
        draw_group(painter, lens, &group, paint, effects, floating);
    }
}
