#version 330 core
// The renderer has already tone mapped and encoded the picture, so the screen shows the bytes that a file gets.

uniform sampler2D picture;

in vec2 uv;
out vec4 color;

void main() {
  color = vec4(texture(picture, uv).rgb, 1.0);
}
