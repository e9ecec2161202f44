// The table and the room. Drawn small for the whole picture and, with SHARP, at full size for
// the strip that is in focus, which fades into the small one at its edges.
#include "common.glsl"
#include "brdf.glsl"
#include "dither.glsl"
#include "film.glsl"
#include "ground.glsl"
#include "lens.glsl"
#include "lights.glsl"
#include "room.glsl"
#include "walnut.glsl"

uniform sampler2D walnut;
uniform sampler2D sheen;     // what the varnish mirrors
uniform sampler2D backdrop;  // the small picture
uniform vec2 tableHalfSize;
uniform vec3 undersides;     // the tops' reflectance, as the varnish mirrors them
uniform float sharpUpTo;     // the blur, in pixels, where the strip in focus ends
in vec2 uv;
out vec4 colour;

// A round spot of the picture covers an ellipse of the table, long where the ray grazes.
// Wood changes fastest across its grain, so the ellipse's extent that way picks the level.
vec4 walnutUnder(vec2 point, vec3 ray, float width) {
    vec2 stretch = width * ray.xy / ray.z;
    vec2 extent = sqrt(square(width) + stretch * stretch / float(WOOD_TAPS * WOOD_TAPS));
    extent *= vec2(textureSize(walnut, 0)) / WALNUT_TILE;
    float level = log2(max(extent.y, 0.25 * extent.x));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < WOOD_TAPS; i++) {
        vec2 tap = point + stretch * ((float(i) + 0.5) / float(WOOD_TAPS) - 0.5);
        sum += textureLod(walnut, tap / WALNUT_TILE, level);
    }
    return sum / float(WOOD_TAPS);
}

vec3 varnishedWalnut(vec2 point, vec3 ray, float width) {
    vec4 wood = walnutUnder(point, ray, width), open = groundAt(point);
    vec3 diffuse = wood.rgb * (WALNUT_BRIGHTEST / PI) * tableIrradiance(open.xyz);
    vec3 top = undersides * WALNUT_MEAN / PI * tableIrradiance(vec3(0.4));
    vec3 mirrored = mix(top, textureLod(sheen, toMap(vec3(ray.xy, -ray.z)), 0.0).rgb, open.w);
    return mix(diffuse, mirrored, wood.a * fresnelSchlick(vec3(VARNISH_F0), -ray.z, 0.62));
}

void main() {
    vec3 ray = rayThrough(uv);
    float depth = eye.z / max(-ray.z, 1e-4);
    vec2 point = eye.xy + depth * ray.xy;
    ray = normalize(ray);
    ray.z = min(ray.z, -1e-4);
    float pixel = pixelAngle * depth, blur = confusion(depth);
    vec2 inset = tableHalfSize - abs(point);

#if SHARP
    float width = length(vec2(pixel, 0.6 * blur));
    vec3 sharp = develop(varnishedWalnut(point, ray, width), uv);
    float share = smoothstep(sharpUpTo, 0.55 * sharpUpTo, blur / pixel)
                * saturate(min(inset.x, inset.y) * -ray.z / (3.0 * sharpUpTo * pixel) - 0.5);
    colour = vec4(dithered(mix(textureLod(backdrop, uv, 0.0).rgb, sharp, share)), 1.0);
#else
    float width = max(float(BACKDROP_SCALE) * pixel, blur);
    vec2 reach = 0.7 * width * sqrt(1.0 + ray.xy * ray.xy / square(ray.z));
    float onTable = softEdge(inset.x / reach.x) * softEdge(inset.y / reach.y);
    onTable *= smoothstep(1e-4, 0.6 * width / depth, -ray.z);
    float farBlur = 0.5 * max(aperture / focus, float(BACKDROP_SCALE) * pixelAngle);
    vec3 beyond = roomLuminance * room(rayThrough(uv), vec2(farBlur));
    vec3 table = varnishedWalnut(point, ray, max(float(BACKDROP_SCALE) * pixel, 0.6 * blur));
    colour = vec4(develop(mix(beyond, table, onTable), uv), 1.0);
#endif
}
