// The light on the dish's hollow, which varies slowly, drawn small.
#include "common.glsl"
#include "dish.glsl"
#include "ground.glsl"
#include "lens.glsl"
#include "lights.glsl"

noperspective in vec2 uv;
out vec4 light;

void main() {
    vec3 ray = rayThrough(uv), point = eye + toHollow(eye, ray) * ray;
    light = vec4(irradiance(hollowNormal(point), groundAt(point.xy).xyz), 1.0);
}
