// The small picture of the table and the room, enlarged where they are out of focus.
uniform sampler2D backdrop;
noperspective in vec2 uv;
out vec4 colour;

void main() { colour = vec4(textureLod(backdrop, uv, 0.0).rgb, 1.0); }
