// The sun is behind the hero, so a little light of its own and a warm rim keep it in sight.
void surface(inout Surface s) {
    float rim = 1.0 - abs(dot(s.normal, s.to_eye));
    s.emissive += s.color * (0.22 + vec3(0.9, 0.6, 0.3) * rim * rim * rim);
}
