// Morphs, skins and places a vertex. The locations are those of Attribute in uniforms.h.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv0;
layout(location = 4) in vec2 a_uv1;
layout(location = 5) in vec4 a_color;
#if INFLUENCES > 0
layout(location = 6) in uvec4 a_joints0;
layout(location = 7) in vec4 a_weights0;
#endif
#if INFLUENCES > 4
layout(location = 8) in uvec4 a_joints1;
layout(location = 9) in vec4 a_weights1;
#endif
#ifndef SWARM // for which swarm.glsl works these out
layout(location = 10) in vec4 i_row0;
layout(location = 11) in vec4 i_row1;
layout(location = 12) in vec4 i_row2;
layout(location = 13) in vec4 i_tint;
layout(location = 14) in ivec4 i_data; // first joint; first morph; morph count; side, and slice << 16
#endif

#ifdef MORPHS
uniform sampler2D morph_offsets;
uniform sampler2D morph_weights;

// The first rows of a target's positions, normals and tangents, or -1; and its weight.
vec4 morph_at(int index) {
    return texelFetch(morph_weights, ivec2(index % MORPHS_A_ROW, index / MORPHS_A_ROW), 0);
}

void apply_morphs(inout Vertex vertex) {
    int width = textureSize(morph_offsets, 0).x;
    ivec2 own = ivec2(gl_VertexID % width, gl_VertexID / width);
    for (int i = i_data.y; i < i_data.y + i_data.z; i++) {
        vec4 morph = morph_at(i);
#ifdef BLENDS_ROWS
        morph.w = mix(morph.w, morph_at(i + int(SWARM_MORPHS.y)).w, row_blend);
#endif
#ifdef JOINT_TABLE
        if (morph.w == 0.0) continue;
#endif
        if (morph.x >= 0.0) {
            vertex.position += morph.w * texelFetch(morph_offsets, own + ivec2(0, morph.x), 0).xyz;
        }
#ifdef NORMALS
        if (morph.y >= 0.0) {
            vertex.normal += morph.w * texelFetch(morph_offsets, own + ivec2(0, morph.y), 0).xyz;
        }
#endif
#ifdef TANGENTS
        if (morph.z >= 0.0) {
            vertex.tangent += morph.w * texelFetch(morph_offsets, own + ivec2(0, morph.z), 0).xyz;
        }
#endif
    }
}
#endif

#if INFLUENCES > 0
uniform sampler2D joint_matrices;

// Each column of a mat3x4 here is a row of the transform, so a vector multiplies from the left.
mat3x4 joint_at(uint at) {
    ivec2 texel = ivec2(at % uint(JOINTS_A_ROW) * 3u, at / uint(JOINTS_A_ROW));
    return mat3x4(texelFetch(joint_matrices, texel, 0),
                  texelFetch(joint_matrices, texel + ivec2(1, 0), 0),
                  texelFetch(joint_matrices, texel + ivec2(2, 0), 0));
}

mat3x4 joint(uint index) {
    uint at = uint(i_data.x) + index;
#ifdef BLENDS_ROWS
    return joint_at(at) * (1.0 - row_blend) + joint_at(at + uint(SWARM_ROWS.z)) * row_blend;
#else
    return joint_at(at);
#endif
}

// Weights fall, and few vertices use them all, so this stops at the first that is 0. As in
// lighting.glsl, the test is last.
void add_joints(inout mat3x4 sum, uvec4 joints, vec4 weights) {
    do {
        sum += joint(joints.x) * weights.x;
        joints = joints.yzwx;
        weights = vec4(weights.yzw, 0.0);
    } while (weights.x > 0.0);
}

mat3x4 blend_joints() {
    mat3x4 sum = joint(a_joints0.x) * a_weights0.x;
#if INFLUENCES == 2
    sum += joint(a_joints0.y) * a_weights0.y;
#elif INFLUENCES > 2
    add_joints(sum, a_joints0.yzwx, vec4(a_weights0.yzw, 0.0));
#endif
#if INFLUENCES > 4
    if (a_weights1.x > 0.0) add_joints(sum, a_joints1, a_weights1);
#endif
    return sum;
}
#endif

vec4 vertex_color() {
#ifdef PARTICLE_QUADS
    return vec4(to_linear(a_color.rgb), a_color.a);
#else
    return a_color;
#endif
}

// These are the inverse transpose but for a factor, whose sign is that of the mirroring.
mat3 cofactors_of(mat3 rows) {
    return mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
}

#ifdef SWARM
// However a particle is posed, a custom material sees it posed, in the model's space.
void pose_particle(inout Vertex vertex, inout float tangent_sign) {
#if defined(POSE_TABLE)
    read_pose(vertex, tangent_sign);
#elif defined(JOINT_TABLE)
    mat3x4 skin = blend_joints();
    mat3 cofactors = cofactors_of(mat3(skin));
    float handedness = dot(skin[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vertex.position = vec4(vertex.position, 1.0) * skin;
    vertex.normal = unit(vertex.normal * cofactors) * handedness;
    vertex.tangent = unit(vertex.tangent * mat3(skin));
    tangent_sign *= handedness;
#endif
#ifndef NORMALS
    vertex.normal = vec3(0.0); // as a node's is; the attribute points at something else
#endif
    if (SWARM_PIVOT.w > 0.0) {
        vertex.uv.y = 1.0 - vertex.uv.y;
        tangent_sign = -tangent_sign;
    }
    vertex.custom.xy = p_detail.xy;
}
#endif

Vertex read_vertex(inout float tangent_sign) {
    Vertex vertex = Vertex(a_position, a_normal, a_tangent.xyz, a_uv0, vec3(0.0), vec4(0.0), vec3(0.0),
                           vec4(1.0), vec3(i_row0.w, i_row1.w, i_row2.w), frame.eye.w);
#ifdef PARTICLE_QUADS
    vertex.custom.xy = a_uv1; // the share of its life that has passed, and its random number
#endif
#ifdef MORPHS
    apply_morphs(vertex);
#endif
#ifdef SWARM
    pose_particle(vertex, tangent_sign);
#endif
#ifdef VERTEX_HOOK
#ifdef COLORS
    vertex.color = vertex_color();
#endif
#if !defined(TANGENTS)
    vertex.tangent = any_tangent(vertex.normal);
#endif
    vertex.bitangent = cross(vertex.normal, vertex.tangent) * tangent_sign;
    user_vertex(vertex);
#endif
    return vertex;
}

void main() {
#ifdef SWARM
    read_particle();
#endif
    float tangent_sign = a_tangent.w;
    Vertex vertex = read_vertex(tangent_sign);
    mat3 rows = mat3(i_row0.xyz, i_row1.xyz, i_row2.xyz);
    vec3 origin = vec3(i_row0.w, i_row1.w, i_row2.w) - frame.eye.xyz;
#if defined(SWARM)
    vec3 position = (vertex.position - SWARM_PIVOT.xyz) * rows + origin;
#elif INFLUENCES > 0
    mat3x4 skin = blend_joints();
    vec3 position = (vec4(vertex.position, 1.0) * skin) * rows + origin;
    rows = mat3(skin) * rows;
#else
    vec3 position = vertex.position * rows + origin;
#endif
#ifdef CUSTOM
    position += vertex.offset;
    v_custom = vertex.custom;
#endif
#ifdef EDGES
    // Towards the eye, so that a line wins over its own triangles.
    position += (frame.backward.xyz * length(position) - position * frame.backward.w) * 0.002;
#endif
    gl_Position = frame.view_projection * vec4(position, 1.0);
#ifdef IN_2D
    gl_Position.z -= float(i_data.w >> 16) * frame.slice.x;
#endif

#ifdef DEPTH_ONLY
    // What is nearer the sun than the map's depths go is flattened against them.
    gl_Position.z = max(gl_Position.z, -1.0);
    if (i_tint.a < 0.5) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif

#if defined(HAS_NORMAL) || defined(FOG)
    v_position = position;
#endif
#ifdef HAS_NORMAL
    mat3 cofactors = cofactors_of(rows);
    float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
#endif
#ifdef NORMALS
    v_normal = unit(vertex.normal * cofactors) * handedness;
#endif
#ifdef TANGENTS
    v_tangent = vec4(unit(vertex.tangent * rows), tangent_sign * handedness);
#endif
    v_tint = i_tint;
#ifdef COLORS
    v_color = vertex_color();
#endif
#ifdef UV0
    v_uv0 = vertex.uv;
#endif
#ifdef UV1
    v_uv1 = a_uv1;
#ifdef SWARM
    if (SWARM_PIVOT.w > 0.0) v_uv1.y = 1.0 - a_uv1.y;
#endif
#endif
#ifdef SIDES_IN_TURN
    v_side = i_data.w & 1;
#endif
}
