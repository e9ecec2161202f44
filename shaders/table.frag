// The table and the room, drawn small. rgb: the picture. a: the wood's brightness.
#include "common.glsl"
#include "brdf.glsl"
#include "dither.glsl"
#include "film.glsl"
#include "ground.glsl"
#include "lens.glsl"
#include "lights.glsl"
#include "walnut.glsl"
#include "tabletop.glsl"

uniform sampler2D farRoom;  // as the lens blurs it
uniform sampler2D sheen;    // as the varnish mirrors it
uniform vec3 undersides;    // the tops' reflectance
noperspective in vec2 uv;
out vec4 colour;

vec3 varnishedWalnut(vec4 wood, vec2 point, vec3 ray) {
    vec4 open = groundAt(point);
    vec3 diffuse = wood.rgb * (WALNUT_BRIGHTEST / PI) * tableIrradiance(open.xyz);
    vec3 top = undersides * tableRadiance(vec3(0.4));
    vec3 mirrored = mix(top, textureLod(sheen, toMap(vec3(ray.xy, abs(ray.z))), 0.0).rgb, open.w);
    return mix(diffuse, mirrored, wood.a * fresnelSchlick(vec3(VARNISH_F0), -ray.z, 0.55));
}

void main() {
    vec3 ray = rayThrough(uv);
    Spot spot = tableSpot(ray);
    ray = normalize(ray);
    vec4 wood = walnutUnder(spot, float(BACKDROP_SCALE));

    float width = max(float(BACKDROP_SCALE) * spot.pixel, spot.blur);
    vec2 inset = (tableHalfSize - abs(spot.point)) * inversesqrt(1.0 + spot.run * spot.run);
    float onTable = softEdge(min(inset.x, inset.y) / (0.65 * width));
    onTable *= smoothstep(1e-4, 0.6 * width * pixelAngle / spot.pixel, -ray.z);  // the horizon

    vec3 beyond = textureLod(farRoom, toMap(ray), 0.0).rgb;
    vec3 radiance = mix(beyond, varnishedWalnut(wood, spot.point, ray), onTable);
    colour = vec4(develop(radiance, uv) + dither(1.6), brightness(wood));
}
