// The room as a rough surface mirrors it.
#include "common.glsl"
#include "lights.glsl"
#include "room.glsl"

uniform float roughness;
uniform bool onTable;  // the lobe of a level surface, with the softboxes in it
in vec2 uv;
out vec4 radiance;

// The softbox spread by the lobe, as a Gaussian that keeps its power.
vec3 glow(Light light, vec3 direction) {
    float spread = square(light.radius) * 0.7 + square(2.0 * roughness);
    vec3 offset = direction - light.direction;
    return light.irradiance * exp(-dot(offset, offset) / spread) / (PI * spread);
}

void main() {
    vec3 direction = fromMap(uv);
    // Tilting a facet turns a ray by twice the angle, but sideways only by the cosine of incidence.
    vec2 blur = 2.0 * roughness * vec2(onTable ? 0.12 + abs(direction.z) : 1.0, 1.0);
    radiance = vec4(roomLuminance * room(direction, blur), 1.0);
    if (onTable) radiance.rgb += glow(key, direction) + glow(fill, direction);
}
