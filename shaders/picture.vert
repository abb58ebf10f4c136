#version 330 core
// One triangle that covers the viewport, made from the vertex index alone.

out vec2 uv;

void main() {
  uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  // The picture's rows run from the top, and OpenGL's from the bottom.
  gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}
