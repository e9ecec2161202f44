// The field that field.glsl reads: from the blended cones if there are any, else from the outline.
#include "common.glsl"
#include "blend.glsl"

uniform vec4 fieldBox;
uniform sampler2D outline;  // (r, y, along) of each point
uniform int pointCount;
in vec2 uv;
out vec4 texel;

vec3 outlinePoint(int i) {
    int width = textureSize(outline, 0).x;
    return texelFetch(outline, ivec2(i % width, i / width), 0).xyz;
}

void main() {
    vec2 p = (uv - fieldBox.xy) / fieldBox.zw;
    p.x = max(p.x, 1e-4 / fieldBox.z);  // off the axis, where the nearest side is ambiguous

    vec3 nearest = vec3(1e9), a = outlinePoint(0);
    bool inside = false;
    for (int i = 1; i < pointCount; i++) {
        vec3 b = outlinePoint(i);
        vec2 edge = b.xy - a.xy;
        vec3 foot = mix(a, b, saturate(dot(p - a.xy, edge) / dot(edge, edge)));
        vec2 offset = p - foot.xy;
        if (dot(offset, offset) < dot(nearest.xy, nearest.xy)) nearest = vec3(offset, foot.z);
        // A ray away from the axis crosses the outline an odd number of times from inside.
        bool straddles = (a.y > p.y) != (b.y > p.y);
        if (straddles && p.x < a.x + edge.x * (p.y - a.y) / edge.y) inside = !inside;
        a = b;
    }

    float side = inside ? -1.0 : 1.0, gap = length(nearest.xy);
    vec2 outward = side * nearest.xy / max(gap, 1e-12);
    texel = vec4(coneCount > 0 ? blendedDistance(p) : side * gap, outward, nearest.z);
}
