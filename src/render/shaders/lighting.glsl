// glTF's metallic-roughness model under the frame's lights. docs/drawing.md has the formulas.

const float DIELECTRIC_REFLECTANCE = 0.04;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float fifth_power(float x) {
    float squared = x * x;
    return squared * squared * x;
}

// The BRDF times the cosine, and times pi so that a light of 1 shows white matte as white.
vec3 reflected(Surface surface, vec3 to_eye, vec3 to_light) {
    vec3 halfway = to_eye + to_light;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float n_light = saturate(dot(surface.normal, to_light));
    float n_eye = abs(dot(surface.normal, to_eye));
    float n_halfway = saturate(dot(surface.normal, halfway));

    // A mirror would reflect a light that has no size in no pixel at all.
    float alpha = max(surface.roughness * surface.roughness, 0.004);
    float alpha2 = alpha * alpha;
    float spread = n_halfway * n_halfway * alpha2 + (1.0 - n_halfway * n_halfway);
    float distribution = alpha2 / (spread * spread);
    float visibility = 1.0 / ((n_light + sqrt(alpha2 + (1.0 - alpha2) * n_light * n_light)) *
                              (n_eye + sqrt(alpha2 + (1.0 - alpha2) * n_eye * n_eye)));
    vec3 specular = vec3(distribution * visibility);

    float grazing = fifth_power(1.0 - saturate(dot(to_eye, halfway)));
    vec3 dielectric = mix(surface.color, specular, mix(DIELECTRIC_REFLECTANCE, 1.0, grazing));
    vec3 metal = specular * mix(surface.color, vec3(1.0), grazing);
    return mix(dielectric, metal, surface.metallic) * n_light;
}

vec3 ambient_from(float height) {
    return mix(frame.ground.rgb, frame.sky.rgb, saturate(0.5 + 0.5 * height));
}

// Scattered from around the normal, and reflected from around the mirror direction. The two shares
// add up to 1, so a white surface shows the ambient colour itself.
vec3 ambient(Surface surface, vec3 to_eye) {
    float smoothness = 1.0 - surface.roughness;
    vec3 scattered = ambient_from(surface.normal.y);
    // A smooth surface shows the horizon sharply, which is what makes metal read as metal.
    float mirrored_height = mix(surface.normal.y, reflect(-to_eye, surface.normal).y, smoothness);
    vec3 mirrored = ambient_from(mirrored_height / mix(0.12, 1.0, surface.roughness));
    float grazing = fifth_power(1.0 - saturate(abs(dot(surface.normal, to_eye)))) * smoothness;
    vec3 dielectric =
        mix(surface.color * scattered, mirrored, mix(DIELECTRIC_REFLECTANCE, 1.0, grazing));
    vec3 metal = mirrored * mix(surface.color, vec3(1.0), grazing);
    return mix(dielectric, metal, surface.metallic) * surface.occlusion;
}

// `shape_normal` is that of the triangles, before any normal map.
vec3 shade(Surface surface, vec3 position, vec3 shape_normal) {
    vec3 to_eye = surface.to_eye;
    vec3 total = surface.emissive + ambient(surface, to_eye);
#ifdef SUN_SHADOW
    float share = sun_share(position, shape_normal);
#else
    float share = 1.0;
#endif
    // A software driver runs a loop's body even in the turn that only leaves it, so the test is last.
    int sun = 0;
    if (frame.counts.x > 0) do {
        total += frame.suns[sun].radiance.rgb * share *
                 reflected(surface, to_eye, frame.suns[sun].direction.xyz);
        share = 1.0;
    } while (++sun < frame.counts.x);
#ifdef IN_2D
    // A model is shaded in its own space, which has Y up and Z towards the viewer.
    vec2 place = vec2(position.x, -position.y);
    int cursor = frame.slice.y == 0.0 ? 0 : first_light(place, frame.grid[0], frame.grid[1]);
    if (cursor != 0) do {
        Light2d light = next_light(cursor, place);
        vec3 to_light = vec3(light.to_light.x, -light.to_light.y, light_texel(light.row, 4).y - position.z);
        float fade = saturate(1.0 - length(vec2(light.distance, to_light.z * light.inverse_radius)));
        total += light_texel(light.row, 5).rgb * (fade * fade * light.share) *
                 reflected(surface, to_eye, to_light / max(length(to_light), 1e-12));
    } while (cursor != 0);
#elif defined(LAMPS)
    int cursor = first_lamp(position);
    if (cursor != 0) do {
        Lamp light = next_lamp(cursor);
        vec3 to_light = light.position.xyz - position;
        float away = length(to_light);
        float fade = max(1.0 - away * light.position.w, 0.0);
        to_light /= max(away, 1e-12);
        float cone = dot(to_light, light.direction.xyz) * light.radiance.w + light.direction.w;
        total += light.radiance.rgb * (fade * fade * smoothstep(0.0, 1.0, cone)) *
                 reflected(surface, to_eye, to_light);
    } while (cursor != 0);
#endif
    return total;
}

// Khronos PBR Neutral: colours keep their hue, and up to 0.76 their value too.
vec3 tone_map(vec3 color) {
    const float knee = 0.8 - DIELECTRIC_REFLECTANCE;
    const float headroom = 1.0 - knee;
    float darkest = min(min(color.r, color.g), min(color.b, 2.0 * DIELECTRIC_REFLECTANCE));
    color -= darkest - darkest * darkest / (4.0 * DIELECTRIC_REFLECTANCE);
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float new_peak = 1.0 - headroom * headroom / (peak - knee + headroom);
    float saturation = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    return new_peak * mix(vec3(1.0), color / peak, saturation);
}
