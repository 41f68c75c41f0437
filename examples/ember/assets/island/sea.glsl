// Unlit water, whose vertex colours are greener in the shallows.
uniform vec3 sky, light, glint;

const vec2 SUN = vec2(-0.305, -0.952); // its bearing

void surface(inout Surface s) {
    vec2 at = s.position.xz;
    float swell = sin(at.y * 2.1 + 1.6 * sin(at.x * 0.8 + s.time * 0.7) + s.time)
                * sin(at.x * 0.9 - at.y * 1.3 - s.time * 1.2);

    float shallow = s.color.g + 0.025 * swell;
    float surf = sin(shallow * 42.0 - s.time * 1.6);
    float foam = max(smoothstep(0.5, 0.52, shallow), smoothstep(0.75, 0.9, surf) * smoothstep(0.3, 0.5, shallow));
    vec3 water = mix(s.color * (1.0 + 0.1 * swell), vec3(0.9, 0.95, 0.85), foam) * (1.1 * light + 0.35 * glint);

    float graze = 1.0 - s.to_eye.y;
    graze *= graze * graze;
    water = mix(water, sky, graze * graze * graze * (0.25 + 0.08 * swell));

    float lane = smoothstep(0.975, 1.0, dot(normalize(-s.to_eye.xz), SUN)) * graze;
    s.color = water + glint * lane * (0.2 + smoothstep(0.9, 1.1, swell + lane));
}
