// Works out a material's surface at a pixel, and lights it. Each *_MAP is defined, if the material
// has that map, as the UV set that it reads.

uniform sampler2D base_color_map;
uniform sampler2D metallic_roughness_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;

out vec4 pixel;

vec4 read_map(sampler2D map, int index, vec2 uv) {
#ifdef UV_TRANSFORMS
    uv = vec2(dot(material.uv_rows[2 * index].xyz, vec3(uv, 1.0)),
              dot(material.uv_rows[2 * index + 1].xyz, vec3(uv, 1.0)));
#endif
    return texture(map, uv);
}

vec4 base_color() {
    vec4 color = material.base_color;
#ifdef COLORS
    // With multisampling, a pixel on an edge is shaded at a point outside its triangle.
    color *= max(v_color, 0.0);
#endif
#if defined(PARTICLE_QUADS)
    // The image is the 2D world's copy, in premultiplied sRGB.
    vec4 texel = texture(base_color_map, v_uv0);
    color *= vec4(to_linear(min(texel.rgb / max(texel.a, 1e-4), 1.0)), texel.a);
#elif defined(BASE_COLOR_MAP)
    color *= read_map(base_color_map, 0, BASE_COLOR_MAP);
#endif
    return color;
}

#ifdef HAS_NORMAL
// Sets the normal, tangent and bitangent, and gives the normal that the triangles have.
vec3 orient(inout Surface surface) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef NORMALS
    vec3 normal = unit(v_normal);
#else
    vec3 normal = unit(cross(unit(dFdx(v_position)), unit(dFdy(v_position)))) * side;
#endif
#if defined(TANGENTS)
    vec3 tangent = unit(v_tangent.xyz - normal * dot(normal, v_tangent.xyz));
    vec3 bitangent = cross(normal, tangent) * (v_tangent.w < 0.0 ? -1.0 : 1.0);
#elif defined(CUSTOM)
    // Towards rising U and falling V, as glTF's tangents are.
    vec2 across = dFdx(v_uv0), up = dFdy(v_uv0);
    float area = across.x * up.y - across.y * up.x;
    vec3 along = unit((dFdx(v_position) * up.y - dFdy(v_position) * across.y) * sign(area));
    vec3 tangent = area == 0.0 ? any_tangent(normal) : unit(along - normal * dot(normal, along));
    vec3 bitangent = cross(normal, tangent) * (area * side > 0.0 ? -1.0 : 1.0);
#else
    vec3 tangent = vec3(0.0), bitangent = vec3(0.0);
#endif
    surface.normal = normal * side;
    surface.tangent = tangent * side;
    surface.bitangent = bitangent * side;
#ifdef NORMAL_MAP
    vec3 bump = read_map(normal_map, 2, NORMAL_MAP).xyz * 2.0 - 1.0;
    surface.normal = unit((tangent * bump.x + bitangent * bump.y) * material.factors.z + normal * bump.z) * side;
#endif
    surface.to_eye = normalize(frame.backward.xyz - v_position * frame.backward.w);
#ifdef PARTICLE_QUADS
    // A ribbon may twist, so its winding says nothing. From either side the frame follows the texture.
    side = dot(normal, surface.to_eye) < 0.0 ? -1.0 : 1.0;
    surface.normal = normal * side;
    surface.tangent = tangent;
    surface.bitangent = bitangent;
#endif
    return normal * side;
}
#endif

Surface material_surface() {
    vec4 color = base_color();
    vec3 none = vec3(0.0);
    Surface surface = Surface(color.rgb, color.a, material.factors.x, material.factors.y, none, 1.0, none,
                              none, none, none, none, vec2(0.0), vec4(0.0), frame.eye.w, 1e30);
#if !defined(UNLIT)
    surface.emissive = material.emissive.rgb;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    vec4 packed_factors = read_map(metallic_roughness_map, 1, METALLIC_ROUGHNESS_MAP);
    surface.roughness *= packed_factors.g;
    surface.metallic *= packed_factors.b;
#endif
#ifdef NO_METAL
    surface.metallic = 0.0; // a constant, so that the compiler drops what only metals need
#endif
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, read_map(occlusion_map, 3, OCCLUSION_MAP).r, material.factors.w);
#endif
#ifdef EMISSIVE_MAP
    surface.emissive *= read_map(emissive_map, 4, EMISSIVE_MAP).rgb;
#endif
    return surface;
}

#ifdef EDGES
void main() { pixel = vec4(0.0, 0.6, 1.0, 1.0); }
#else
void main() {
    Surface surface = material_surface();
#ifdef HAS_NORMAL
    vec3 shape_normal = orient(surface);
#endif
#ifdef SURFACE_HOOK
    surface.position = v_position + frame.eye.xyz;
#ifndef DEPTH_ONLY
    surface.eye_distance = length(v_position);
#endif
    surface.uv = v_uv0;
    surface.custom = v_custom;
    user_surface(surface);
    surface.normal = unit(surface.normal);
    surface.metallic = saturate(surface.metallic);
    surface.roughness = saturate(surface.roughness);
#endif
    // Only after every texture is read: derivatives are undefined once a neighbour has gone.
#ifdef SIDES_IN_TURN
    if (gl_FrontFacing != (v_side == 1)) discard;
#endif
#ifdef ALPHA_MASK
    if (surface.alpha < material.emissive.w) discard;
#endif
#if defined(DEPTH_ONLY) && defined(ALPHA_BLEND)
    if (surface.alpha < 0.5) discard;
#endif

    surface.color *= v_tint.rgb;
#ifdef UNLIT
    vec3 color = surface.color + surface.emissive;
#else
    vec3 color = shade(surface, v_position, shape_normal);
    if (frame.counts.y != 0) color = tone_map(color);
#endif
#if !(defined(PARTICLE_QUADS) && defined(ADDITIVE)) // whose brightness makes up for a low alpha
    color = min(color, 1.0);
#endif
    // A node that is fading is drawn with the same shader, and with blending turned on.
    float alpha = v_tint.a;
#ifdef ALPHA_BLEND
    alpha *= saturate(surface.alpha);
#endif
#if defined(FOG) && defined(ADDITIVE)
    alpha *= fog_visibility(v_position);
#elif defined(FOG)
    color = fogged(color, v_position);
#endif
    pixel = vec4(color * alpha, alpha);
}
#endif
