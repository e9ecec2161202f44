// A top's distance field, baked in its meridian plane.
uniform sampler2D field;
uniform vec4 fieldBox;  // (r, y) * zw + xy is the texture coordinate

struct Probe {
    float gap;     // signed distance to the surface; beyond the baked box, a lower bound
    vec3 outward;  // its gradient
    float along;   // where the nearest point lies on the outline, from 0 at the tip to 1
};

vec3 radialAt(vec3 p) { return vec3(p.xy * inversesqrt(dot(p.xy, p.xy) + 1e-20), 0.0); }

Probe probe(vec3 p) {
    vec3 radial = radialAt(p);
    vec4 texel = textureLod(field, vec2(dot(p, radial), p.z) * fieldBox.zw + fieldBox.xy, 0.0);
    return Probe(texel.x, vec3(texel.y * radial.xy, texel.z), texel.w);
}
