// The room, as a lens blurs it or as a rough surface mirrors it.
#include "common.glsl"
#include "lights.glsl"
#include "room.glsl"

uniform float lensBlur;  // radii, in radians
uniform float lobe;
uniform bool onTable;    // the lobe of a level surface, with the softboxes in it
noperspective in vec2 uv;
out vec4 radiance;

// The softbox spread by the lobe, as a Gaussian that keeps its power.
vec3 glow(Light light, vec3 direction) {
    float spread = square(light.radius) * 0.7 + square(lobe);
    vec3 offset = direction - light.direction;
    return light.irradiance * exp(-dot(offset, offset) / spread) / (PI * spread);
}

void main() {
    vec3 direction = fromMap(uv);
    vec2 spread = lobe * (onTable ? lobeShape(direction) : vec2(1.0));
    vec2 blur = sqrt(spread * spread + square(lensBlur));
    radiance = vec4(roomLuminance * room(direction, blur), 1.0);
    if (onTable) radiance.rgb += glow(key, direction) + glow(fill, direction);
}
