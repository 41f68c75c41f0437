#include "witness.h"

#include "support/check.h"

#include <epoxy/gl.h>

Demands demands;

static void see(int64_t *largest, int64_t value) {
    if (value > *largest) *largest = value;
}

static void see_size(GLsizei width, GLsizei height) {
    see(&demands.side, width > height ? width : height);
}

static void see_indices(GLsizei count, GLenum type, const void *offset) {
    GLsizeiptr size = type == GL_UNSIGNED_INT ? 4 : 2;
    if (count == 0) return;
    const void *indices =
        glMapBufferRange(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)offset, count * size, GL_MAP_READ_BIT);
    assert_non_null(indices);
    for (GLsizei i = 0; i < count; i++)
        see(&demands.index,
            size == 4 ? ((const uint32_t *)indices)[i] : ((const uint16_t *)indices)[i]);
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
}

// Each GL function is a pointer of libepoxy's, which its first call rewrites.
#define WATCH(name, parameters, arguments, look)                                                   \
    static __typeof__(epoxy_##name) real_##name;                                                   \
    static void watch_##name parameters {                                                          \
        look;                                                                                      \
        epoxy_##name = real_##name;                                                                \
        epoxy_##name arguments;                                                                    \
        real_##name = epoxy_##name;                                                                \
        epoxy_##name = watch_##name;                                                               \
    }

WATCH(glTexImage2D,
      (GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border,
       GLenum format, GLenum type, const void *texels),
      (target, level, internal, width, height, border, format, type, texels),
      see_size(width, height))
WATCH(glRenderbufferStorageMultisample,
      (GLenum target, GLsizei samples, GLenum format, GLsizei width, GLsizei height),
      (target, samples, format, width, height),
      (see_size(width, height), see(&demands.samples, samples)))
WATCH(glViewport, (GLint x, GLint y, GLsizei width, GLsizei height), (x, y, width, height),
      see_size(width, height))
WATCH(glActiveTexture, (GLenum unit), (unit), see(&demands.unit, unit - GL_TEXTURE0))
WATCH(glVertexAttribPointer,
      (GLuint index, GLint size, GLenum type, GLboolean normalized, GLsizei stride,
       const void *offset),
      (index, size, type, normalized, stride, offset), see(&demands.stride, stride))
WATCH(glEnableVertexAttribArray, (GLuint index), (index), see(&demands.attribute, index))
WATCH(glBindBufferRange,
      (GLenum target, GLuint index, GLuint buffer, GLintptr offset, GLsizeiptr size),
      (target, index, buffer, offset, size),
      (see(&demands.block_bytes, size), see(&demands.misalignment, offset % 256)))
WATCH(glDrawElements, (GLenum mode, GLsizei count, GLenum type, const void *offset),
      (mode, count, type, offset), see_indices(count, type, offset))
WATCH(glDrawElementsInstanced,
      (GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances),
      (mode, count, type, offset, instances), see_indices(count, type, offset))

#define STEP_IN(name) (real_##name = epoxy_##name, epoxy_##name = watch_##name)

void witness_start(void) {
    demands = (Demands){0};
    if (real_glViewport) return;
    STEP_IN(glTexImage2D);
    STEP_IN(glRenderbufferStorageMultisample);
    STEP_IN(glViewport);
    STEP_IN(glActiveTexture);
    STEP_IN(glVertexAttribPointer);
    STEP_IN(glEnableVertexAttribArray);
    STEP_IN(glBindBufferRange);
    STEP_IN(glDrawElements);
    STEP_IN(glDrawElementsInstanced);
}

static void raise_to(int *largest, int value) {
    if (value > *largest) *largest = value;
}

static int count_resources(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

// Linked alone, a stage keeps all that it reads and writes. Nothing counts as packed.
static void measure_stage(GLuint shader, StageDemands *most) {
    GLuint program = glCreateProgram();
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    glAttachShader(program, shader);
    glLinkProgram(program);
    GLint linked = 0, vectors = 0, samplers = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    assert_true(linked);
    for (int i = 0; i < count_resources(program, GL_UNIFORM); i++) {
        struct {
            GLint type, length, block;
        } uniform;
        glGetProgramResourceiv(program, GL_UNIFORM, (GLuint)i, 3,
                               (GLenum[]){GL_TYPE, GL_ARRAY_SIZE, GL_BLOCK_INDEX}, 3, NULL,
                               (GLint *)&uniform);
        if (uniform.type == GL_SAMPLER_2D || uniform.type == GL_SAMPLER_2D_SHADOW ||
            uniform.type == GL_INT_SAMPLER_2D)
            samplers += uniform.length;
        else if (uniform.block < 0)
            vectors += uniform.length * (uniform.type == GL_FLOAT_MAT4 ? 4 : 1);
    }
    raise_to(&most->vectors, vectors);
    raise_to(&most->samplers, samplers);
    raise_to(&most->blocks, count_resources(program, GL_UNIFORM_BLOCK));
    raise_to(&most->inputs, count_resources(program, GL_PROGRAM_INPUT));
    raise_to(&most->outputs, count_resources(program, GL_PROGRAM_OUTPUT));
    glDeleteProgram(program);
}

bool witness_stages(StageDemands *vertex, StageDemands *fragment) {
    *vertex = *fragment = (StageDemands){0};
    if (!epoxy_has_gl_extension("GL_ARB_separate_shader_objects") ||
        !epoxy_has_gl_extension("GL_ARB_program_interface_query"))
        return false;
    for (GLuint name = 1; name < 1000; name++) {
        if (!glIsShader(name)) continue;
        GLint type = 0;
        glGetShaderiv(name, GL_SHADER_TYPE, &type);
        measure_stage(name, type == GL_VERTEX_SHADER ? vertex : fragment);
    }
    return true;
}
