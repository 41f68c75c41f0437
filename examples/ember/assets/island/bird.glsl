// Birds that have fled together would overlap, so each weaves about its particle in its own way.
void vertex(inout Vertex v) {
    float own = v.custom.y;
    v.offset = vec3(0.6, 0.35, 0.6) * sin(v.time * (1.2 + own) + own * vec3(40.0, 97.0, 173.0));
}

// An ember-bird shines by itself.
void surface(inout Surface s) {
    s.emissive = 1.2 * s.color;
    s.color *= 0.35;
}
