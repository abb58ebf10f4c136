#include "viewer/display/gl.h"

#include <array>
#include <stdexcept>

#include "glimmer/device/device.h"

namespace glimmer::viewer {
namespace {

std::string gl_string(GLenum which) {
  const GLubyte* text = glGetString(which);
  return text ? reinterpret_cast<const char*>(text) : "";
}

void require_success(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                     PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint succeeded = GL_FALSE;
  get(object, status, &succeeded);
  if (succeeded) return;
  std::array<char, 1024> log{};
  get_log(object, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("OpenGL refused a shader: ") + log.data());
}

GlObject compile_shader(GLenum stage, std::string_view source) {
  GlObject shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });
  const char* text = source.data();
  const auto length = static_cast<GLint>(source.size());
  glShaderSource(shader.name(), 1, &text, &length);
  glCompileShader(shader.name());
  require_success(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
  return shader;
}

}  // namespace

GlObject make_gl_buffer() {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  return {buffer, [](GLuint name) { glDeleteBuffers(1, &name); }};
}

GlObject make_gl_vertex_array() {
  GLuint array = 0;
  glGenVertexArrays(1, &array);
  return {array, [](GLuint name) { glDeleteVertexArrays(1, &name); }};
}

GlObject make_gl_texture(GLint filter) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return {texture, [](GLuint name) { glDeleteTextures(1, &name); }};
}

GlObject make_gl_program(std::string_view vertex_source, std::string_view fragment_source) {
  GlObject program(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); });
  // An attached shader lives on until its program is deleted.
  glAttachShader(program.name(), compile_shader(GL_VERTEX_SHADER, vertex_source).name());
  glAttachShader(program.name(), compile_shader(GL_FRAGMENT_SHADER, fragment_source).name());
  glLinkProgram(program.name());
  require_success(program.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
  return program;
}

void check_gl(const char* action) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  const std::string failure = std::string("OpenGL failed while ") + action;
  if (error == GL_OUT_OF_MEMORY) throw OutOfDeviceMemory(failure + ": out of memory");
  throw std::runtime_error(failure + ": error " + std::to_string(error));
}

std::string gl_renderer() { return gl_string(GL_RENDERER); }

std::string gl_vendor() { return gl_string(GL_VENDOR); }

std::string gl_version() { return gl_string(GL_VERSION); }

bool gl_is_nvidia() { return gl_vendor().starts_with("NVIDIA"); }

}  // namespace glimmer::viewer
