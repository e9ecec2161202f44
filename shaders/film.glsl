// From radiance to what the screen shows.
uniform float exposure;
uniform vec2 vignette;  // its strength along each side of the picture

vec3 develop(vec3 radiance, vec2 uv) {
    vec2 offset = uv - 0.5;
    vec3 x = radiance * exposure / (1.0 + dot(vignette, offset * offset));
    // A toe that deepens the shadows and a shoulder that nears white; the root stands for gamma.
    x = x * (x + 0.012) / (x * (x + 0.62) + 0.028);
    return sqrt(x);
}
