// Owners of OpenGL objects. Each needs the window's context for as long as it lives.
#pragma once

#include <glad/gl.h>

#include <string>
#include <string_view>
#include <utility>

namespace glimmer::viewer {

class GlObject {
 public:
  using Destroy = void (*)(GLuint);

  GlObject(GLuint name, Destroy destroy) : name_(name), destroy_(destroy) {}
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  GlObject& operator=(GlObject&&) = delete;
  ~GlObject() {
    if (name_ != 0) destroy_(name_);
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_;
  Destroy destroy_;
};

GlObject make_gl_buffer();
GlObject make_gl_vertex_array();
/// A 2D texture with no mipmaps, clamped at its edges. It is left bound.
GlObject make_gl_texture(GLint filter);
/// Throws with the driver's log if the shaders are refused.
GlObject make_gl_program(std::string_view vertex_source, std::string_view fragment_source);

/// Throws if OpenGL has recorded an error. `action` completes "OpenGL failed while ...".
void check_gl(const char* action);

/// The name of the GPU, or the software, that runs OpenGL.
std::string gl_renderer();
std::string gl_vendor();
std::string gl_version();
/// Whether the vendor is NVIDIA, whose driver alone shares memory with CUDA.
bool gl_is_nvidia();

}  // namespace glimmer::viewer
