// The tight shadow: no light from any side gets far into the wedge where a top touches.
#include "common.glsl"
#include "field.glsl"
#include "lens.glsl"
#include "placement.glsl"
#include "walnut.glsl"
#include "tabletop.glsl"

noperspective in vec2 uv;
out vec4 colour;

void main() {
    Spot spot = tableSpot(rayThrough(uv));
    vec3 p = toBody(vec3(spot.point, 0.0) - tip);
    float gap = inField(p) ? probe(p).gap : size;
    float reach = 0.045 * size, blurred = min(reach + 0.5 * spot.blur, 0.055 * size);
    float shade = 1.0 - saturate(gap / blurred);
    colour = vec4(0.0, 0.0, 0.0, 0.92 * shade * shade * shade * reach / blurred);
}
