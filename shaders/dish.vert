// A band of the prism that encloses the dish.
#include "common.glsl"
#include "band.glsl"

uniform vec4 band;  // its two rings

void main() { gl_Position = cornerOf(gl_VertexID % 2 == 0 ? band.xy : band.zw); }
