// A seamless tile of flat-sawn walnut, with its grain along x. rgb: albedo, scaled. a: gloss.
#include "common.glsl"
#include "walnut.glsl"

noperspective in vec2 uv;
out vec4 walnut;

vec2 hash(ivec2 cell, int seed) {
    uint h = uint(cell.x) * 1597334677u ^ uint(cell.y) * 3812015801u ^ uint(seed) * 2798796415u;
    h = (h ^ h >> 15) * 2246822519u;
    h = (h ^ h >> 13) * 3266489917u;
    return vec2(h >> 16, h & 65535u) / 32767.5 - 1.0;
}

// Perlin's gradient noise, within about ±0.6, with a whole number of cells to the tile.
float noise(vec2 p, vec2 cells, int seed) {
    vec2 f = fract(p * cells), w = f * f * (3.0 - 2.0 * f);
    ivec2 a = ivec2(mod(floor(p * cells) + 0.5, cells));
    ivec2 b = ivec2(mod(floor(p * cells) + 1.5, cells));
    return mix(
        mix(dot(hash(a, seed), f), dot(hash(ivec2(b.x, a.y), seed), f - vec2(1, 0)), w.x),
        mix(dot(hash(ivec2(a.x, b.y), seed), f - vec2(0, 1)), dot(hash(b, seed), f - 1.0), w.x),
        w.y);
}

void main() {
    // The saw cuts the growth rings at a shallow angle, so their lines wander across the board.
    vec2 p = uv;
    p.y += 0.085 * noise(uv, vec2(2, 3), 1) + 0.022 * noise(uv, vec2(5, 9), 2)
         + 0.0035 * noise(uv, vec2(19, 31), 3);
    float years = 44.0 * p.y + 2.2 * noise(p, vec2(2, 11), 4);
    float season = fract(years);
    float latewood = smoothstep(0.35, 0.9, season) * (1.0 - smoothstep(0.9, 1.0, season));

    float figure = noise(p, vec2(3, 8), 5) + 0.7 * noise(p, vec2(9, 25), 6);
    float fibres = noise(p, vec2(26, 130), 7) + 0.9 * noise(p, vec2(60, 340), 8)
                 + 0.8 * noise(uv, vec2(260, 700), 12);
    float curl = noise(p, vec2(56, 22), 9);
    float tone = 0.56 + 0.50 * figure + 0.30 * fibres + 0.10 * curl - 0.27 * latewood;

    const vec3 HEART = vec3(0.014, 0.008, 0.006), SAP = vec3(0.165, 0.086, 0.050);
    vec3 albedo = mix(HEART, SAP, square(clamp(tone, 0.0, 1.15)) * 0.8 + 0.2 * saturate(tone));

    // Open vessels, cut lengthwise. They crowd into the spring's growth and take no varnish.
    float pores = smoothstep(0.10, 0.42, noise(p, vec2(150, 930), 10) + 0.14 * (0.5 - season));
    float wear = saturate(0.85 + 0.5 * noise(uv, vec2(12, 13), 11) + 0.35 * fibres);
    walnut = vec4(albedo * (1.0 - 0.7 * pores) / WALNUT_BRIGHTEST, wear * (1.0 - 0.75 * pores));
}
