// All that a custom material's source can see. docs/materials.md describes it, and members may only
// be added.

struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 tangent;
    vec2 uv;
    vec3 offset;
    vec4 custom;
    vec3 bitangent;
    vec4 color;
    vec3 origin;
    float time;
};

struct Surface {
    vec3 color;
    float alpha;
    float metallic;
    float roughness;
    vec3 normal;
    float occlusion;
    vec3 emissive;
    vec3 position;
    vec3 to_eye;
    vec3 tangent;
    vec3 bitangent;
    vec2 uv;
    vec4 custom;
    float time;
    float eye_distance;
};

vec3 to_linear(vec3 srgb) {
    vec3 curve = pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(curve, srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}
