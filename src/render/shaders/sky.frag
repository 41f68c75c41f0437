uniform vec4 sky[8]; // [6]: towards the sun, and the chord of its radius; [7]: its colour

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 way = normalize(ray);
    float near = min(sky[6].w / max(distance(way, sky[6].xyz), 1e-6), 1.0);
    float sun = max(smoothstep(0.95, 1.0, near), 0.5 * near * near) * step(0.0, way.y) * sky[7].a;
    pixel = vec4(mix(sky_gradient(way.y, sky[3], sky[4], sky[5]), sky[7].rgb, sun), 1.0);
}
