// What each top does to the table, in one square of an atlas: how much of the key, the fill and
// the room each point sees, and how much of the room it mirrors. The square holds the whole
// plane, squeezed so that its texels are finest under the tip.

// `site` is the square's centre, and the distance that it draws half way out.
vec2 toGround(vec2 point, vec3 site) {
    vec2 offset = point - site.xy;
    return 0.5 + 0.49 * offset / (length(offset) + site.z);
}

vec2 fromGround(vec2 uv, vec3 site) {
    vec2 squeezed = (uv - 0.5) / 0.49;
    return site.xy + squeezed * site.z / max(1.0 - length(squeezed), 1e-3);
}

uniform sampler2D ground;
uniform vec3 sites[TOPS];

vec4 groundAt(vec2 point) {
    vec4 open = vec4(1.0);
    for (int i = 0; i < TOPS; i++) {
        vec2 uv = toGround(point, sites[i]);
        open *= textureLod(ground, vec2((uv.x + float(i)) / float(TOPS), uv.y), 0.0);
    }
    return open;
}
