// Models as particles. From a particle's record, which is a SwarmRecord, this makes what mesh.vert
// otherwise reads from an instance, and finds the particle's rows in the table of poses.

layout(location = 10) in vec4 p_place;  // w: size
layout(location = 11) in vec3 p_detail; // the share of its life that has passed; a random number; its rotation
layout(location = 12) in vec4 p_color;
layout(location = 13) in vec3 p_velocity;

// SwarmUniforms in swarm_pass.c.
uniform vec4 swarm[14];
#define SWARM_WORLD mat3x4(swarm[0], swarm[1], swarm[2])
#define SWARM_TURN mat3(swarm[3].xyz, swarm[4].xyz, swarm[5].xyz)
#define SWARM_TINT swarm[6]
#define SWARM_AXIS swarm[7]    // w: 1 if each has its own instead
#define SWARM_PIVOT swarm[8]   // w: 1 to flip V
#define SWARM_PHASE swarm[9]   // its start; its rates by life and by the random number; 1 to loop
#define SWARM_ROWS swarm[10]   // frames; where the mesh starts in a row; the length of one
#define SWARM_MORPHS swarm[11] // those last two, for morph weights; how many the mesh has
#define SWARM_CENTER swarm[12]
#define SWARM_STEP swarm[13]

vec4 i_row0, i_row1, i_row2, i_tint;
ivec4 i_data;
float row_blend; // from the particle's row of the table to the next

// As in mesh.vert, each column of these matrices is a row of the transform.
mat3 own_turn() {
    uint bits = uint(p_detail.y * 16777216.0) * 0x9E3779B1u;
    vec3 own_axis = normalize(vec3(uvec3(bits) >> uvec3(24, 16, 8) & 255u) - 127.5);
    vec3 axis = SWARM_AXIS.w > 0.0 ? own_axis : SWARM_AXIS.xyz;
    float cosine = cos(p_detail.z);
    vec3 s = axis * sin(p_detail.z);
    return outerProduct(axis, axis * (1.0 - cosine)) +
           mat3(cosine, -s.z, s.y, s.z, cosine, -s.x, -s.y, s.x, cosine);
}

// Turns +Z along the velocity, and keeps +X level.
mat3 turn_along_velocity() {
    vec3 z = dot(p_velocity, p_velocity) > 1e-36 ? unit(p_velocity) : vec3(0.0, 0.0, 1.0);
    vec3 x = dot(z.xz, z.xz) > 1e-36 ? unit(vec3(z.z, 0.0, -z.x)) : vec3(1.0, 0.0, 0.0);
    return transpose(mat3(x, cross(z, x), z));
}

void place_particle() {
    i_tint = SWARM_TINT;
#ifdef OWN_COLORS
    i_tint *= vec4(to_linear(p_color.rgb), p_color.a);
#endif
#ifdef OWN_TURNS
    mat3 rows = own_turn();
#else
    mat3 rows = SWARM_TURN;
#endif
#ifdef ALONG_VELOCITY
    rows = rows * turn_along_velocity();
#endif
#if defined(OWN_TURNS) || defined(ALONG_VELOCITY) // or else the turn has it already
    rows = rows * mat3(SWARM_WORLD);
#endif
    rows *= i_tint.a > 0.0 ? max(p_place.w, 0.0) : 0.0;
    vec3 origin = vec4(p_place.xyz, 1.0) * SWARM_WORLD;
    i_row0 = vec4(rows[0], origin.x);
    i_row1 = vec4(rows[1], origin.y);
    i_row2 = vec4(rows[2], origin.z);
}

void read_particle() {
    place_particle();
#ifdef SIDES_IN_TURN
    i_data = ivec4(0, 0, 0, (gl_InstanceID & 1) | (gl_InstanceID >> 1) << 16);
#else
    i_data = ivec4(0, 0, 0, gl_InstanceID << 16);
#endif
#if defined(POSE_TABLE) || defined(JOINT_TABLE)
    float raw = SWARM_PHASE.x + dot(SWARM_PHASE.yz, p_detail.xy);
    float at = (SWARM_PHASE.w > 0.0 ? fract(raw) : clamp(raw, 0.0, 1.0)) * SWARM_ROWS.x;
#ifdef BLENDS_ROWS
    float row = min(floor(at), SWARM_ROWS.x - 1.0);
#else
    float row = floor(at);
#endif
    row_blend = at - row;
    i_data.xyz = ivec3(SWARM_ROWS.y + row * SWARM_ROWS.z, SWARM_MORPHS.x + row * SWARM_MORPHS.y,
                       SWARM_MORPHS.z);
#endif
}

#ifdef POSE_TABLE
uniform highp isampler2D pose_table;

// A PackedVertex. The texture is 2,048 wide.
ivec4 packed_vertex(int index) {
    return texelFetch(pose_table, ivec2(index & 2047, index >> 11), 0);
}

vec3 packed_tangent(int word) {
    return vec3(ivec3(word) << ivec3(22, 12, 2) >> 22);
}

void read_pose(inout Vertex vertex, inout float tangent_sign) {
    ivec4 here = packed_vertex(i_data.x + gl_VertexID);
    vec3 position = vec3(here.xyz >> 11), normal = vec3(here.xyz << 21);
    vec3 tangent = packed_tangent(here.w);
    int sign_word = here.w;
#ifdef BLENDS_ROWS
    ivec4 next = packed_vertex(i_data.x + gl_VertexID + int(SWARM_ROWS.z));
    position = mix(position, vec3(next.xyz >> 11), row_blend);
    normal = mix(normal, vec3(next.xyz << 21), row_blend);
    tangent = mix(tangent, packed_tangent(next.w), row_blend);
    sign_word = row_blend < 0.5 ? here.w : next.w;
#endif
    vertex.position = SWARM_CENTER.xyz + position * SWARM_STEP.xyz;
#ifdef NORMALS
    vertex.normal = normal * (1.0 / (1023.0 * 2097152.0));
#endif
#ifdef TANGENTS
    vertex.tangent = tangent * (1.0 / 511.0);
    tangent_sign = sign_word < 0 ? -1.0 : 1.0;
#endif
}
#endif

#ifdef JOINT_TABLE
// The tables have units of their own, so that the picture's joints and weights stay bound.
#define joint_matrices joint_table
#define morph_weights weight_table
#endif
