// Copies the scene to the output as premultiplied sRGB. Whether a window's own framebuffer encodes
// differs between drivers, so it is done here.

uniform sampler2D scene;
uniform vec4 place; // the scene's bottom left corner in the output, and 1 over its size there, negative to flip it

out vec4 pixel;

void main() {
    vec4 texel = textureLod(scene, (gl_FragCoord.xy - place.xy) * place.zw, 0.0);
    vec3 color = min(texel.rgb / max(texel.a, 1e-4), 1.0);
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    pixel = vec4(mix(curve, 12.92 * color, lessThanEqual(color, vec3(0.0031308))), 1.0) * texel.a;
}
