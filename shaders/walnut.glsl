// The tile of wood that covers the table.
const vec2 WALNUT_TILE = vec2(0.40, 0.30);  // metres
const float WALNUT_BRIGHTEST = 0.32;        // the albedo stored as 1
const vec3 WALNUT_MEAN = vec3(0.085, 0.040, 0.019);
const float VARNISH_F0 = 0.04;
