// The field that field.glsl reads: from the blended cones if there are any, else from the outline.
#include "common.glsl"
#include "blend.glsl"

uniform vec4 fieldBox;
uniform sampler2D outline;  // (r, y, along) of each point
uniform int pointCount;
noperspective in vec2 uv;
layout(location = 0) out vec4 plane;
layout(location = 1) out vec4 foot;  // the nearest point's normal, and its `along`

vec3 outlinePoint(int i) {
    int width = textureSize(outline, 0).x;
    return texelFetch(outline, ivec2(i % width, i / width), 0).xyz;
}

void main() {
    vec2 p = (uv - fieldBox.xy) / fieldBox.zw;

    vec3 nearest = vec3(1e9), a = outlinePoint(0);
    bool inside = false;
    for (int i = 1; i < pointCount; i++) {
        vec3 b = outlinePoint(i);
        vec2 edge = b.xy - a.xy;
        vec3 onEdge = mix(a, b, saturate(dot(p - a.xy, edge) / dot(edge, edge)));
        vec2 offset = p - onEdge.xy;
        if (dot(offset, offset) < dot(nearest.xy, nearest.xy)) nearest = vec3(offset, onEdge.z);
        // A ray away from the axis crosses the outline an odd number of times from inside.
        bool straddles = (a.y > p.y) != (b.y > p.y);
        if (straddles && p.x < a.x + edge.x * (p.y - a.y) / edge.y) inside = !inside;
        a = b;
    }

    float gap = (inside ? -1.0 : 1.0) * max(length(nearest.xy), 1e-12);
    vec2 gradient = nearest.xy / gap;
    foot = vec4(gradient, nearest.z, 0.0);
    if (coneCount > 0) {
        vec2 e = vec2(2e-4 / fieldBox.w, 0.0);
        gap = blendedDistance(p);
        gradient = vec2(blendedDistance(p + e.xy) - blendedDistance(p - e.xy),
                        blendedDistance(p + e.yx) - blendedDistance(p - e.yx)) / (2.0 * e.x);
    }
    plane = vec4(gradient, gap - dot(gradient, p), 0.0);
}
