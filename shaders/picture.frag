#version 330 core
// The renderer has already tone mapped and encoded the picture, so the screen shows the bytes that a file gets.

uniform sampler2D picture;
uniform sampler2D mask;       // Of the selection. It may be coarser than the picture.
uniform float outline_width;  // In pixels; 0 for none.

in vec2 uv;
out vec4 color;

// How much of this pixel the line just inside the mask's edge covers. Drawn inside, it also marks something
// that fills the picture.
float outline(vec2 reach) {
  float around = 1.0;
  for (int corner = 0; corner < 4; ++corner) {
    vec2 place = uv + reach * vec2(corner % 2 == 0 ? -1.0 : 1.0, corner < 2 ? -1.0 : 1.0);
    around = min(around, place == clamp(place, 0.0, 1.0) ? textureLod(mask, place, 0.0).r : 0.0);
  }
  return smoothstep(0.3, 0.7, textureLod(mask, uv, 0.0).r) * smoothstep(0.1, 0.7, 1.0 - around);
}

void main() {
  vec2 reach = 0.75 * outline_width * abs(vec2(dFdx(uv.x), dFdy(uv.y)));
  // A chequerboard shows where the picture is transparent.
  ivec2 square = ivec2(gl_FragCoord.xy) / 12;
  vec3 chequer = vec3((square.x + square.y) % 2 == 0 ? 0.62 : 0.5);
  vec4 pixel = texture(picture, uv);
  color = vec4(mix(chequer, pixel.rgb, pixel.a), 1.0);
  if (outline_width > 0.0) color.rgb = mix(color.rgb, vec3(255.0, 160.0, 40.0) / 255.0, outline(reach));
}
