// A dim room with sunlit garden doors, painted at infinity. Every edge takes a blur, so one
// function serves the lens and the rough reflections.

struct Sight {
    vec2 angles;  // degrees right of +y, and up
    vec2 blur;    // radii, in degrees
};

float panel(Sight sight, vec2 centre, vec2 halfSize) {
    vec2 offset = sight.angles - centre;
    return overlap(offset.x, halfSize.x, sight.blur.x) * overlap(offset.y, halfSize.y, sight.blur.y);
}

// Upright bars, which merge into their average once the blur spans their spacing.
float bars(Sight sight, float spacing, float halfWidth) {
    float offset = (fract(sight.angles.x / spacing) - 0.5) * spacing;
    float merged = smoothstep(0.3, 0.8, sight.blur.x / spacing);
    return mix(overlap(offset, halfWidth, sight.blur.x), 2.0 * halfWidth / spacing, merged);
}

// A point of light, spread into the shape of the aperture.
float glint(Sight sight, vec2 centre) {
    vec2 radius = max(sight.blur, 0.6);
    float inset = (1.0 - length((sight.angles - centre) / radius)) * min(radius.x, radius.y);
    return softEdge(inset / 0.2) / (radius.x * radius.y);
}

// In units of the room's luminance. `blur` holds the radii across and up, in radians.
vec3 room(vec3 direction, vec2 blur) {
    vec2 angles = vec2(atan(direction.x, direction.y), atan(direction.z, length(direction.xy)));
    Sight sight = Sight(degrees(angles), degrees(blur) + 0.15);
    float up = sight.angles.y;

    const vec3 FLOOR = vec3(0.20, 0.13, 0.08), WALL = vec3(0.24, 0.22, 0.20);
    vec3 light = mix(FLOOR, WALL, smoothstep(-14.0, 2.0, up)) + 0.1 * smoothstep(15.0, 70.0, up);
    // Daylight from the doors spills over the wall and the floor around them.
    light += vec3(1.35, 1.0, 0.6) * exp(-square((sight.angles.x - 7.0) / 11.0));

    const vec3 GARDEN = vec3(6.2, 5.1, 3.1), SKY = vec3(5.6, 4.6, 3.2);
    vec3 outside = mix(GARDEN, SKY, softEdge((up - 1.0) / (7.0 + sight.blur.y)));
    float glass = panel(sight, vec2(11.5, 6.0), vec2(7.0, 16.0))
                + panel(sight, vec2(-118.0, 14.0), vec2(11.0, 17.0)) * 0.4
                + panel(sight, vec2(100.0, 10.0), vec2(16.0, 19.0)) * 0.6;
    light = mix(light, outside, glass * (1.0 - bars(sight, 6.2, 0.5)));

    const vec3 CHAIR = vec3(0.10, 0.055, 0.03), DRESSER = vec3(0.16, 0.09, 0.05);
    light = mix(light, CHAIR, panel(sight, vec2(-9.5, -6.0), vec2(5.5, 11.0)) * bars(sight, 3.4, 0.7));
    light = mix(light, DRESSER, panel(sight, vec2(-46.0, -4.0), vec2(13.0, 17.0)));
    light += vec3(3.2, 1.9, 0.8) * panel(sight, vec2(48.0, -3.0), vec2(3.0, 5.0));

    const vec3 BRASS = vec3(1.0, 0.62, 0.27), SUN = vec3(1.0, 0.92, 0.62);
    light += BRASS * (0.8 * glint(sight, vec2(-7.3, -3.3)) + 0.36 * glint(sight, vec2(-6.2, -3.9)));
    light += SUN * (3.4 * glint(sight, vec2(6.3, -3.1)) + 2.0 * glint(sight, vec2(7.3, -3.8))
                    + 2.8 * glint(sight, vec2(11.0, -3.4)));
    return light;
}
