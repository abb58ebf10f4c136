#version 330 core
// The renderer has already tone mapped and encoded the picture, so the screen shows the bytes that a file gets.

uniform sampler2D picture;

in vec2 uv;
out vec4 color;

void main() {
  // A chequerboard shows where the picture is transparent.
  ivec2 square = ivec2(gl_FragCoord.xy) / 12;
  vec3 chequer = vec3((square.x + square.y) % 2 == 0 ? 0.62 : 0.5);
  vec4 pixel = texture(picture, uv);
  color = vec4(mix(chequer, pixel.rgb, pixel.a), 1.0);
}
