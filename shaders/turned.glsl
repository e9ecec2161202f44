// The light that leaves a lathe-turned surface.
uniform sampler2D profile;   // by `along` and blur: mean normal, roughness around and along
uniform sampler2D pigment;   // the same way: colour, and 1 for a metal
uniform sampler3D marks;     // by azimuth, `along` and spin blur: two slopes, and tarnish
uniform sampler3D openness;  // see bake_openness.frag
uniform sampler2D ambience;  // the room, blurred
uniform vec2 profileBlur;    // log2(radius * x) * y is the row of that blur
uniform float spinBlur;      // the layer of `marks`
uniform float wear;

float openTowards(vec3 direction, vec3 radial, float along) {
    vec2 meridian = vec2(dot(direction, radial), direction.z);
    return textureLod(openness, vec3(0.5 + 0.5 * meridian, along), 0.0).x;
}

// The room above the horizon and the lit table below it, over a lobe of the given width.
vec3 surroundings(vec3 point, vec3 direction, float width) {
    float down = max(-direction.z, 0.0) + 0.3 * width;
    vec3 open = groundAt(point.xy + direction.xy * (point.z / down)).xyz;
    // A rough lobe sees past the shadow's edge, the more so from higher up.
    open = mix(open, vec3(0.75), saturate(0.2 + point.z / size));
    vec3 table = WALNUT_MEAN / PI * tableIrradiance(open);
    vec3 above = textureLod(ambience, toMap(direction), 0.0).rgb;
    return mix(table, above, softEdge((direction.z + 0.05) / width));
}

// p and ray are in the body's axes; `spot` is the radius that the pixel covers.
vec3 turnedSurface(vec3 p, vec3 ray, float spot) {
    Probe here = probe(p);
    vec3 radial = radialAt(p), around = vec3(-radial.y, radial.x, 0.0);
    float foreshortening = sqrt(max(1.0 - square(dot(ray, cross(here.outward, around))), 0.05));
    vec2 station = vec2(here.along, log2(spot / foreshortening * profileBlur.x) * profileBlur.y);
    vec4 shape = textureLod(profile, station, 0.0), paint = textureLod(pigment, station, 0.0);
    vec3 mark = vec3(atan(p.y, p.x + 1e-12) / TAU, here.along, spinBlur);
    mark = wear * (textureLod(marks, mark, 0.0).xyz - 0.5) * smoothstep(0.02, 0.004, spot / size);

    vec3 n = normalize(vec3(shape.x * radial.xy, shape.y + 1e-6));
    n = normalize(n + 0.5 * mark.x * around + 0.5 * mark.y * cross(n, around));
    around = normalize(around - n * dot(around, n));
    mat3 frame = mat3(around, cross(n, around), n);
    vec3 v = -ray * frame;
    v.z = max(v.z, 0.03);

    // The normal's spread over the spot is roughness too, or highlights would crawl.
    float turning = spot * shape.x / max(dot(p, radial), spot);
    vec2 alpha = sqrt(square(1.0 + 0.6 * mark.z) * shape.zw * shape.zw + vec2(0.4 * square(turning), 0.0));
    vec3 colour = paint.rgb * (1.0 - 1.3 * mark.z);
    vec3 f0 = mix(vec3(0.04), colour, paint.a), albedo = colour * (1.0 - paint.a);

    vec3 mirror = frame * vec3(-v.xy, v.z), toKey = toBody(key.direction), toFill = toBody(fill.direction);
    float mirrorOpen = openTowards(mirror, radial, here.along);
    vec3 keyLight = key.irradiance * openTowards(toKey, radial, here.along);
    vec3 fillLight = fill.irradiance * mirrorOpen;
    vec3 point = tip + rotation * p;

    vec3 table = WALNUT_MEAN / PI * tableIrradiance(vec3(0.8));
    vec3 even = mix(table, roomLuminance * ROOM_TINT, 0.5 + 0.5 * (rotation * n).z);
    vec3 mirrored = surroundings(point, rotation * mirror, 0.1 + 1.6 * alpha.y);
    mirrored = mix(even * colour, mirrored, 0.1 + 0.9 * mirrorOpen);  // the top, mirrored in itself

    vec3 specular = mirrored * fresnelSchlick(f0, v.z, 0.75 - alpha.y)
                  + keyLight * specularSoftbox(v, toKey * frame, key.radius, alpha, f0)
                  + fillLight * specularSoftbox(v, toFill * frame, fill.radius, alpha, f0);
    vec3 direct = keyLight * softCosine(dot(n, toKey), key.radius)
                + fill.irradiance * softCosine(dot(n, toFill), fill.radius);
    return specular + albedo * (even + direct / PI);
}
