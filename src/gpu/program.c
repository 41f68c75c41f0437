#include "gpu/program.h"

#include "core/checksum.h"
#include "core/error.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

static const char *first_lines(const Gpu *gpu) {
    return gpu->is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                        "precision highp sampler2D;\n"
                      : "#version 330 core\n";
}

// Warnings may come before it, and the rest mostly follow from it.
static const char *first_error_in(char *log) {
    for (char *line = log; *line;) {
        char *end = line + strcspn(line, "\n"), ending = *end;
        *end = '\0';
        const char *word = strstr(line, "error"), *warning = strstr(line, "warning");
        if (strncmp(line, "ERROR", 5) == 0 ||
            (word && (!warning || word < warning) && strncmp(line, "WARNING", 7) != 0))
            return line;
        *end = ending;
        line = end + (ending != '\0');
    }
    return log;
}

static bool attach_shader(const Gpu *gpu, GLuint program, GLenum stage, const char *const *pieces,
                          DioError *error) {
    const char *sources[GPU_MOST_SOURCES + 1] = {first_lines(gpu)};
    GLsizei count = 1;
    for (; count <= GPU_MOST_SOURCES && *pieces; count++) sources[count] = *pieces++;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it lives as long as it is attached
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return true;
    GLint size = 0;
    glGetShaderiv(shader, GL_INFO_LOG_LENGTH, &size);
    char *log = calloc((size_t)size + 1, 1);
    if (!log) return error_no_memory(error);
    glGetShaderInfoLog(shader, size, NULL, log);
    error_format(error, DIO_ERROR_PLATFORM, "%s refused a %s shader: %s", gpu->name,
                 stage == GL_VERTEX_SHADER ? "vertex" : "fragment", first_error_in(log));
    free(log);
    return false;
}

static bool link_stages(const Gpu *gpu, GLuint program, DioError *error) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[768] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return error_set(error, DIO_ERROR_PLATFORM, "%s refused to link shaders: %s", gpu->name,
                     first_error_in(log));
}

static uint64_t add_stage(uint64_t key, const Gpu *gpu, const char *const *pieces) {
    key = checksum_add(key, first_lines(gpu), strlen(first_lines(gpu)) + 1);
    for (; *pieces; pieces++) key = checksum_add(key, *pieces, strlen(*pieces));
    return key;
}

static bool load_or_compile(Gpu *gpu, GLuint program, const GpuProgramSource *source,
                            DioError *error) {
    const ProgramCache *cache = &gpu->program_cache;
    uint64_t key = add_stage(add_stage(cache->driver, gpu, source->vertex), gpu, source->fragment);
    if (program_cache_load(cache, key, program)) {
        gpu->programs_loaded++;
        return true;
    }
    if (!attach_shader(gpu, program, GL_VERTEX_SHADER, source->vertex, error) ||
        !attach_shader(gpu, program, GL_FRAGMENT_SHADER, source->fragment, error) ||
        !link_stages(gpu, program, error)) {
        return false;
    }
    gpu->programs_compiled++;
    program_cache_store(cache, key, program);
    return true;
}

GpuProgram gpu_program_create(Gpu *gpu, const GpuProgramSource *source, DioError *error) {
    GpuProgram program = {glCreateProgram()};
    if (!load_or_compile(gpu, program.id, source, error)) {
        glDeleteProgram(program.id);
        return (GpuProgram){0};
    }
    gpu_program_use(gpu, program);
    for (GLuint i = 0; source->uniform_blocks[i]; i++) {
        GLuint block = glGetUniformBlockIndex(program.id, source->uniform_blocks[i]);
        if (block != GL_INVALID_INDEX) glUniformBlockBinding(program.id, block, i);
    }
    for (GLint i = 0; source->textures[i]; i++) {
        glUniform1i(glGetUniformLocation(program.id, source->textures[i]), i);
    }
    return program;
}

void gpu_program_use(Gpu *gpu, GpuProgram program) {
    if (gpu->program.id != program.id) glUseProgram(program.id);
    gpu->program = program;
}

void gpu_program_destroy(Gpu *gpu, GpuProgram program) {
    if (gpu->program.id == program.id) gpu_program_use(gpu, (GpuProgram){0});
    glDeleteProgram(program.id);
}

GpuUniform gpu_uniform_find(GpuProgram program, const char *name) {
    return (GpuUniform){glGetUniformLocation(program.id, name)};
}

void gpu_uniform_set(GpuUniform uniform, const float *values, uint32_t vec4_count) {
    glUniform4fv(uniform.location, (GLsizei)vec4_count, values);
}

void gpu_uniform_set_floats(GpuUniform uniform, const float *values, uint32_t width,
                            uint32_t count) {
    switch (width) {
    case 1: glUniform1fv(uniform.location, (GLsizei)count, values); break;
    case 2: glUniform2fv(uniform.location, (GLsizei)count, values); break;
    case 3: glUniform3fv(uniform.location, (GLsizei)count, values); break;
    case 4: gpu_uniform_set(uniform, values, count); break;
    default: glUniformMatrix4fv(uniform.location, (GLsizei)count, GL_FALSE, values);
    }
}

void gpu_uniform_set_int(GpuUniform uniform, int32_t value) {
    glUniform1i(uniform.location, value);
}
