#include "render/billboard_pass.h"

#include "render/quad_pass.h"

extern const unsigned char shader_blocks_glsl[], shader_fog_glsl[];
extern const unsigned char shader_billboard_vert[], shader_billboard_frag[];

static bool start(BillboardPass *pass, Gpu *gpu, DioError *error) {
    const char *blocks = (const char *)shader_blocks_glsl;
    GpuProgramSource source = {
        .vertex = (const char *const[]){blocks, (const char *)shader_billboard_vert, NULL},
        .fragment = (const char *const[]){blocks, (const char *)shader_fog_glsl,
                                          (const char *)shader_billboard_frag, NULL},
        .uniform_blocks = (const char *const[]){"Frame", NULL},
        .textures = (const char *const[]){"image", NULL}};
    pass->program = gpu_program_create(gpu, &source, error);
    if (pass->program.id == 0) return false;
    pass->uniform = gpu_uniform_find(pass->program, "style");
    pass->indices = gpu_buffer_create(GPU_INDICES, NULL, 0);
    pass->vertices = gpu_buffer_create(GPU_VERTICES, NULL, 0);
    pass->layout = gpu_layout_create(pass->indices);
    return true;
}

static void bind_vertices(const BillboardPass *pass, size_t first_quad) {
    enum { STRIDE = sizeof(BillboardVertex) };
    size_t at = first_quad * 4 * STRIDE;
    const GpuAttribute attributes[] = {
        {0, GPU_FLOAT, 4, STRIDE, .offset = at + offsetof(BillboardVertex, position)},
        {1, GPU_FLOAT, 2, STRIDE, .offset = at + offsetof(BillboardVertex, texel)},
        {2, GPU_UINT16, 4, STRIDE, .offset = at + offsetof(BillboardVertex, limits)},
        {3, GPU_FLOAT, 4, STRIDE, .offset = at + offsetof(BillboardVertex, tint)}};
    gpu_layout_set_attributes(pass->vertices, attributes, COUNT_OF(attributes));
}

bool billboard_pass_prepare(BillboardPass *pass, Resources *resources, const Scene *scene,
                            const Shot *shot, const View *view, DioFilter filter, DioStats *stats,
                            DioError *error) {
    BillboardList *list = &pass->list;
    pass->next = 0;
    if (!billboard_list_collect(list, scene, shot, view, filter)) return error_no_memory(error);
    stats->billboards += list->items.count;
    stats->culled += list->culled;
    if (list->items.count == 0) return true;
    if (pass->program.id == 0 && !start(pass, resources->gpu, error)) return false;
    if (list->quads.count > pass->indexed_quads &&
        !quad_indices_write(resources->gpu, pass->indices, list->quads.capacity,
                            &pass->indexed_quads))
        return error_no_memory(error);
    size_t size = list->quads.count * sizeof *list->quads.items;
    gpu_buffer_stream(pass->vertices, GPU_VERTICES, list->quads.items, size, size);
    return true;
}

static bool draw_items(const BillboardPass *pass, Resources *resources, const BillboardItem *first,
                       const BillboardItem *last) {
    Gpu *gpu = resources->gpu;
    const BillboardStyle *style = &first->style;
    const Image *image = &style->paint.surface->image;
    if (!quad_bind_surface(resources, style->paint.surface, style->paint, 0)) return false;
    gpu_program_use(gpu, pass->program);
    float values[4] = {1 / (float)image->width, 1 / (float)image->height, style->is_cut_out,
                       style->paint.blend == DIO_BLEND_NORMAL ? 1.0f : 0.0f};
    gpu_uniform_set(pass->uniform, values, 1);
    gpu_set_state(gpu, (GpuState){.depth_test = true,
                                  .depth_write = !style->is_blended,
                                  .blend = style->is_blended,
                                  .blend_mode = (GpuBlend)style->paint.blend});
    gpu_layout_bind(pass->layout);
    uint32_t end = last->first_quad + last->quad_count;
    for (uint32_t next = first->first_quad, count = 0; next < end; next += count) {
        count = quads_in_one_draw(gpu, end - next);
        bind_vertices(pass, next);
        gpu_draw_range(gpu, 0, count * 6);
    }
    // WebGL2 refuses to draw into a texture that is still bound.
    gpu_texture_bind((GpuTexture){0}, 0, (GpuSampler){0});
    return true;
}

bool billboard_pass_is_due(const BillboardPass *pass, uint32_t key) {
    const BillboardList *list = &pass->list;
    return pass->next < list->solid.count ||
           (pass->next < list->sorted.count &&
            list->blended.items[pass->next - list->solid.count].key <= key);
}

bool billboard_pass_draw_due(BillboardPass *pass, Resources *resources, uint32_t key,
                             DioError *error) {
    const BillboardItem *items = pass->list.sorted.items;
    while (billboard_pass_is_due(pass, key)) {
        const BillboardItem *first = &items[pass->next++];
        while (billboard_pass_is_due(pass, key) &&
               billboard_styles_are_equal(&first->style, &items[pass->next].style))
            pass->next++;
        if (!draw_items(pass, resources, first, &items[pass->next - 1]))
            return error_no_memory(error);
    }
    return true;
}

void billboard_pass_rehearse(BillboardPass *pass, Resources *resources, const Scene *scene,
                             DioFilter filter) {
    static const BillboardVertex empty[4];
    DioError left_for_the_picture;
    for (uint32_t i = 0; i < scene->flats.count; i++) {
        const Flat *flat = &scene->flats.items[i];
        if (!flat->is_3d) continue;
        BillboardItem item = {billboard_style(flat->data, flat->paint, 1, filter), .quad_count = 1};
        uint64_t way = (uint64_t)1 << (4U * flat->paint.blend + 2U * item.style.is_blended +
                                       (item.style.paint.filter == DIO_FILTER_NEAREST));
        if (pass->rehearsed & way) continue;
        if ((pass->program.id == 0 && !start(pass, resources->gpu, &left_for_the_picture)) ||
            (pass->indexed_quads == 0 &&
             !quad_indices_write(resources->gpu, pass->indices, 1, &pass->indexed_quads)))
            return;
        gpu_buffer_stream(pass->vertices, GPU_VERTICES, empty, sizeof empty, sizeof empty);
        if (draw_items(pass, resources, &item, &item)) pass->rehearsed |= way;
    }
}

void billboard_pass_release(BillboardPass *pass, Gpu *gpu) {
    billboard_list_release(&pass->list);
    gpu_program_destroy(gpu, pass->program);
    gpu_layout_destroy(pass->layout);
    gpu_buffer_destroy(pass->vertices);
    gpu_buffer_destroy(pass->indices);
}
