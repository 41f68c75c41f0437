#include "render/atmosphere.h"

#include "gpu/buffer.h"

extern const unsigned char shader_sky_vert[], shader_sky_frag[], shader_blocks_glsl[],
    shader_fog_glsl[];

// An orthographic camera looks one way only, so its sky is that of the usual field of view.
#define ORTHOGRAPHIC_SKY 0.414f

static DioLinearColor over(DioLinearColor top, DioLinearColor beneath) {
    return (DioLinearColor){beneath.r + (top.r - beneath.r) * top.a,
                            beneath.g + (top.g - beneath.g) * top.a,
                            beneath.b + (top.b - beneath.b) * top.a, beneath.a};
}

static SkyColors colors_of(const DioSkyOptions *sky) {
    SkyColors colors = {dio_color_to_linear(sky->horizon), dio_color_to_linear(sky->top),
                        dio_color_to_linear(sky->bottom)};
    colors.horizon.a = sky->sharpness;
    return colors;
}

FogUniforms atmosphere_fog(const Camera *camera, const View *view, DioColor background) {
    const DioFogOptions *fog = &camera->fog;
    FogUniforms uniforms = NO_FOG;
    if (!fog->enabled) return uniforms;
    if (fog->mode == DIO_FOG_LINEAR) {
        float span =
            float_max(fog->far_distance - fog->near_distance, 1e-6f * (1 + fog->far_distance));
        uniforms.scale = -1 / span;
        uniforms.offset = fog->far_distance / span;
    } else {
        uniforms.density = fog->density;
    }
    uniforms.falloff = fog->height_falloff;
    uniforms.log_thickness = fog->height_falloff * (fog->base_height - view->eye.y);
    uniforms.spread = view->is_perspective ? 0 : ORTHOGRAPHIC_SKY / view->half_size.y;
    DioLinearColor plain =
        over(dio_color_to_linear(camera->options.background), dio_color_to_linear(background));
    SkyColors behind =
        camera->sky.enabled ? colors_of(&camera->sky) : (SkyColors){plain, plain, plain};
    DioLinearColor own = dio_color_to_linear(fog->color);
    uniforms.colors =
        (SkyColors){over(own, behind.horizon), over(own, behind.top), over(own, behind.bottom)};
    return uniforms;
}

static bool compile(SkyPass *pass, Gpu *gpu, DioError *error) {
    GpuProgramSource source = {.vertex = (const char *const[]){(const char *)shader_sky_vert, NULL},
                               .fragment =
                                   (const char *const[]){(const char *)shader_blocks_glsl,
                                                         (const char *)shader_fog_glsl,
                                                         (const char *)shader_sky_frag, NULL},
                               .uniform_blocks = (const char *const[]){"Frame", NULL},
                               .textures = (const char *const[]){NULL}};
    pass->program = gpu_program_create(gpu, &source, error);
    if (pass->program.id != 0) pass->uniform = gpu_uniform_find(pass->program, "sky");
    return pass->program.id != 0;
}

bool sky_pass_draw(SkyPass *pass, Gpu *gpu, const DioSkyOptions *sky, const View *view,
                   DioError *error) {
    if (pass->program.id == 0 && !compile(pass, gpu, error)) return false;
    struct {
        float axes[3][4];
        SkyColors colors;
        DioVec3 sun;
        float sun_chord;
        DioLinearColor sun_color;
    } values = {.colors = colors_of(sky),
                .sun = vec3_normalize(sky->sun_direction, (DioVec3){0, 0, 0}),
                .sun_color = dio_color_to_linear(sky->sun_color)};
    if (vec3_length(values.sun) > 0) values.sun_chord = 2 * sinf(sky->sun_radius / 2);
    float scale = view->is_perspective ? 1 : ORTHOGRAPHIC_SKY / view->half_size.y;
    vec3_store(values.axes[0], vec3_scale(view->right, view->half_size.x * scale));
    vec3_store(values.axes[1], vec3_scale(view->up, view->half_size.y * scale));
    vec3_store(values.axes[2], vec3_scale(view->backward, -1));
    gpu_set_state(gpu, (GpuState){.depth_test = true});
    gpu_program_use(gpu, pass->program);
    gpu_uniform_set(pass->uniform, (const float *)&values, sizeof values / sizeof *values.axes);
    gpu_draw_vertices(gpu, 3);
    return true;
}
