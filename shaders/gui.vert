#version 330 core
// Dear ImGui's triangles, whose positions are in pixels from the top left.

uniform vec2 window_size;

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_tint;

out vec2 uv;
out vec4 tint;

void main() {
  uv = vertex_uv;
  tint = vertex_tint;
  gl_Position = vec4((2.0 * position / window_size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
