// Cone tracing. A ray is a cone of radius `spot`, and an edge covers the share of it that the
// ray's closest approach says, so that silhouettes are smooth with one ray a pixel.

struct Hit {
    float t;
    float coverage;
};

// The next surface that the cone touches between t and `end`. Leaves t just past it.
Hit march(vec3 origin, vec3 ray, inout float t, float end, float spot) {
    float closest = spot, touch = t, stride = 0.0;
    Probe before = probe(origin + t * ray);
    for (int i = 0; i < MARCH_STEPS; i++) {
        // The gap is always safe. A pixel or two more cannot hide a surface: the checks below
        // catch a sign change, a closest approach, and a wall thinner than the stride.
        float slope = dot(before.outward, ray), safe = max(before.gap, 0.0);
        stride = safe + spot * (1.2 - 1.2 * min(slope, 0.0) * step(0.0, before.gap)) + 0.6 * min(safe, 2.0 * spot);
        Probe now = probe(origin + (t + stride) * ray);
        float nextSlope = dot(now.outward, ray);

        bool turned = slope < 0.0 && nextSlope >= 0.0;
        float toTurn = turned ? stride * slope / (slope - nextSlope) : stride;
        float least = turned ? before.gap + 0.5 * slope * toTurn : now.gap;  // on a parabola
        least = min(least, now.gap);
        if (turned && slope < -0.6 && nextSlope > 0.6 && before.gap < -slope * stride) least = -spot;

        if (least < closest) {
            if (closest > 0.0) touch = t + toTurn * saturate(before.gap / (before.gap - min(least, 0.0) + 1e-12));
            closest = least;
        }
        t += stride;
        before = now;
        bool through = closest < spot && now.gap > spot && nextSlope > 0.0;
        if (closest < -0.9 * spot || through || t > end) break;
    }
    return Hit(touch, touch > end ? 0.0 : smoothstep(1.0, -0.9, closest / spot));
}
