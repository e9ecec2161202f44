// One top, ray-marched in its own frame. Colour is premultiplied by coverage.
#include "common.glsl"
#include "brdf.glsl"
#include "dither.glsl"
#include "field.glsl"
#include "film.glsl"
#include "ground.glsl"
#include "lens.glsl"
#include "lights.glsl"
#include "placement.glsl"
#include "walnut.glsl"
#include "march.glsl"
#include "turned.glsl"

uniform sampler2D spans;  // see hull.frag
uniform bool eyeInHull;
uniform float widestSpot;
uniform vec2 resolution;
in vec2 uv;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 drawnDepth;  // blended, so only an opaque hit replaces it

// An edge may be seen against another part of the same top, and that against a third.
const int LAYERS = 3;

vec4 trace(vec2 uv, vec2 span) {
    vec3 ray = rayThrough(uv), origin = toBody(eye - tip);
    float stretch = length(ray);
    ray = toBody(ray) / stretch;

    float t = eyeInHull ? 0.0 : span.x * stretch, end = span.y * stretch;
    float pixel = pixelAngle * span.x * (0.5 + 0.35 / sqrt(float(SAMPLES)));
    float spot = length(vec2(pixel, min(0.5 * confusion(span.x), widestSpot)));

    vec4 sum = vec4(0.0);
    for (int layer = 0; layer < LAYERS; layer++) {
        Hit hit = march(origin, ray, t, end, spot);
        vec3 light = turnedSurface(origin + hit.t * ray, ray, spot);
        if (hit.coverage > 0.0) sum += (1.0 - sum.a) * hit.coverage * vec4(develop(light, uv), 1.0);
        if (sum.a > 0.995) drawnDepth = vec4(hit.t / stretch, 0.0, 0.0, 1.0);
        if (sum.a > 0.995 || t > end) break;
    }
    return sum;
}

void main() {
    vec2 span = texelFetch(spans, ivec2(gl_FragCoord.xy), 0).xy * vec2(1.0, -1.0);
    drawnDepth = vec4(0.0);
#if SAMPLES == 1
    colour = trace(uv, span);
#else
    colour = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        // A lattice that is even in x and steps by the golden ratio in y, centred on the pixel.
        float index = float(i) - 0.5 * float(SAMPLES - 1);
        vec2 offset = vec2(index / float(SAMPLES), fract(0.618034 * index + 0.5) - 0.5);
        colour += trace(uv + offset / resolution, span) / float(SAMPLES);
    }
#endif
    colour.rgb = mix(colour.rgb, dithered(colour.rgb), colour.a);
}
