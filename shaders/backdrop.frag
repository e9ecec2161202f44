// The small picture of the table and the room, enlarged where they are out of focus.
#include "dither.glsl"

uniform sampler2D backdrop;
in vec2 uv;
out vec4 colour;

void main() { colour = vec4(dithered(textureLod(backdrop, uv, 0.0).rgb), 1.0); }
