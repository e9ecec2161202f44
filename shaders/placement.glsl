// Where the top being drawn is.
uniform mat3 rotation;  // body to table
uniform vec3 tip;
uniform float size;

vec3 toBody(vec3 direction) { return direction * rotation; }
