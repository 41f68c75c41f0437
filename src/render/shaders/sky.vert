// One triangle that covers the target, behind everything.

uniform vec4 sky[8]; // the camera's right and up, to the picture's edges, and forward; then the colours and the sun

out vec3 ray;

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
    ray = sky[0].xyz * gl_Position.x + sky[1].xyz * gl_Position.y + sky[2].xyz;
}
