// Trees and buildings dissolve as the camera nears them, so that they never hide the hero.
void surface(inout Surface s) {
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)));
    if (s.eye_distance < 6.0 + 1.2 * dither) discard;
}
