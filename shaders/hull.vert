// A coarse lathe that encloses a top: rays are marched only inside it.
#include "placement.glsl"

uniform mat4 worldToClip;
uniform float margin;  // room for the soft edge
in vec3 position;
in vec3 outward;
out float depth;

void main() {
    gl_Position = worldToClip * vec4(tip + rotation * (position + margin * outward), 1.0);
    depth = gl_Position.w;
    gl_Position.z = 0.0;  // the depth buffer only marks the pixels to march
}
