#define SWAY 2.0
uniform float strength, phases[2];
uniform highp vec4 tint; /* linear */
uniform sampler2D moss;
struct Patch { vec2 at; };
const float PI = 3.14;
#if defined(GL_ES) && (SWAY_STEPS + 1 > 2)
float wave(float x) { return sin(x * PI); }
#else
float wave(float x) { return x; }
#endif
void vertex(inout Vertex v) { v.offset.x = strength * wave(v.time + phases[1]) * SWAY; }
// Bare where it is steep.
void surface(inout Surface s) {
    if (dFdx(s.position.y) > 1.0) discard;
    s.color = tint.rgb * texture(moss, s.position.xz).rgb;
}
