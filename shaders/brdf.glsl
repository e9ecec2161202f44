// Microfacet reflection. Vectors are in the surface's frame: x around the top, y along its
// meridian, z the normal. `alpha` is the roughness along x and y.

// Schlick 1994. A rough surface falls short of 1 at grazing incidence, hence `f90`.
vec3 fresnelSchlick(vec3 f0, float cosine, float f90) {
    float m = 1.0 - saturate(cosine);
    return f0 + (max(vec3(f90), f0) - f0) * square(m * m) * m;
}

// Ribardière et al. 2017, Student's t: GGX at k = 1, nearing a Gaussian as k grows.
float distributionStudent(vec3 h, vec2 alpha, float k) {
    float cos2 = max(h.z * h.z, 1e-4);
    vec2 slope = h.xy / alpha;
    float falloff = pow(1.0 + dot(slope, slope) / (cos2 * k), -1.0 - k);
    return falloff / (PI * alpha.x * alpha.y * cos2 * cos2);
}

// Heitz 2014, height-correlated Smith masking, divided by 4 (n·v)(n·l).
float visibilitySmith(vec3 v, vec3 l, vec2 alpha) {
    return 0.5 / (l.z * length(vec3(alpha * v.xy, v.z)) + v.z * length(vec3(alpha * l.xy, l.z)));
}

// The cosine of a round light, which fades as the light sets rather than at its centre.
float softCosine(float cosine, float radius) {
    return cosine > radius ? cosine : square(max(cosine + radius, 0.0)) / (4.0 * radius);
}

// GGX, less Fresnel, under a round light of unit irradiance, which widens its core but not its tails.
float specularSoftbox(vec3 v, vec3 l, float radius, vec2 alpha) {
    vec3 h = normalize(v + l);
    float widening = 0.2 * square(radius);
    vec2 wide = sqrt(alpha * alpha + widening);
    float k = 1.0 + 2.0 * widening / (alpha.x * alpha.y);
    float cosine = softCosine(l.z, radius);
    float masking = visibilitySmith(v, vec3(l.xy, max(cosine, 1e-3)), wide);
    return distributionStudent(h, wide, k) * masking * cosine;
}
