// The part of the picture where a function that is linear across it lies between two values.
uniform vec3 stripPlane;  // the function: dot(stripPlane, (uv, 1))
uniform vec2 stripRange;
noperspective out vec2 uv;
out float gl_ClipDistance[2];

void main() {
    uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
    float value = dot(stripPlane, vec3(uv, 1.0));
    gl_ClipDistance[0] = value - stripRange.x;
    gl_ClipDistance[1] = stripRange.y - value;
}
