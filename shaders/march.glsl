// Cone tracing. A ray is a cone of radius `spot`, and an edge covers the share of it that the
// ray's closest approach says, so that silhouettes are smooth with one ray a pixel.

struct Hit {
    float t;
    float closest;  // the least gap to this surface, negative inside it
};

// An edge that the cone grazes, if any, and the surface behind it.
struct Hits {
    Hit edge;
    Hit behind;
};

const float OPAQUE = -0.8;  // spots

float coverage(Hit hit, float spot) { return smoothstep(1.0, OPAQUE, hit.closest / spot); }

Hits march(vec3 origin, vec3 ray, float t, float end, float spot) {
    Hit edge = Hit(t, spot), hit = edge;
    float gap = 0.0, slope = 0.0, stride = 0.0;
    for (int i = 0; i < MARCH_STEPS; i++) {
        Probe next = probe(origin + (t + stride) * ray);
        float nextSlope = dot(next.outward, ray);

        // Between two probes the gap is a parabola, which has its least value where the slope turns.
        bool turned = slope < 0.0 && nextSlope >= 0.0;
        float reach = turned ? stride * slope / (slope - nextSlope) : stride;
        float least = turned ? min(gap + 0.5 * slope * reach, next.gap) : next.gap;
        // A wall thinner than the stride: met head on, and left head on.
        if (slope < -0.6 && nextSlope > 0.6 && gap < -slope * stride) least = -spot;

        if (least < hit.closest) {
            if (hit.closest > 0.0) hit.t = t + reach * saturate(gap / (gap - min(least, -1e-12)));
            hit.closest = least;
        }
        t += stride;
        gap = next.gap;
        slope = nextSlope;
        if (hit.closest < OPAQUE * spot || t > end) break;

        if (gap > spot && slope > 0.0) {  // clear of that surface: keep the most covering edge
            if (hit.closest < edge.closest) edge = hit;
            hit.closest = spot;
        }
        // The gap is always safe, and the checks above make a few spots more safe too.
        float safe = max(gap, 0.0);
        stride = safe + min(safe * 0.9, 2.0 * spot) + 1.7 * spot;
    }
    if (hit.t > end) hit.closest = spot;
    return Hits(edge, hit);
}
