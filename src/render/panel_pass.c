#include "render/panel_pass.h"

#include "render/flat_pass.h"

void panel_pass_release(PanelPass *pass) {
    gpu_texture_destroy((GpuTexture){pass->copy.texture});
    *pass = (PanelPass){0};
}

static void upload(PanelPass *pass, const Image *image) {
    Surface *copy = &pass->copy;
    if (copy->image.width != image->width || copy->image.height != image->height) {
        panel_pass_release(pass);
        copy->image = (Image){.name = "", .width = image->width, .height = image->height};
        copy->texture = gpu_texture_create(GPU_RGBA8, image->width, image->height, NULL).id;
    }
    gpu_texture_write((GpuTexture){copy->texture}, GPU_RGBA8, image->width, 0, image->pixels,
                      (size_t)image->width * image->height);
}

bool panel_pass_draw(PanelPass *pass, Canvas *canvas, uint32_t output_height, const Image *image,
                     bool has_changed, DioError *error) {
    if (has_changed) upload(pass, image);
    int32_t width = (int32_t)image->width, height = (int32_t)image->height;
    CanvasArea area = {.pixels = {0, (int32_t)output_height - height, width, height},
                       .size = {(float)width, (float)height}};
    canvas_begin(canvas, DIO_FILTER_NEAREST);
    flat_pass_add_cover(canvas, &area, (Paint){.surface = &pass->copy}, (DioColor){1, 1, 1, 1});
    return canvas_end(canvas, error);
}
