#include "viewer/window/gpu_offload.h"

#include <cstdlib>

#include "glimmer/platform/forked_call.h"
#include "glimmer/platform/process.h"
#include "viewer/display/gl.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

constexpr const char* kOffloadVariable = "__NV_PRIME_RENDER_OFFLOAD";
constexpr const char* kVendorVariable = "__GLX_VENDOR_LIBRARY_NAME";

void request_offload() {
  set_environment_variable(kOffloadVariable, "1");
  set_environment_variable(kVendorVariable, "nvidia");
}

bool offload_works() {
  request_offload();
  Window window("Glimmer");
  glClear(GL_COLOR_BUFFER_BIT);
  window.swap_buffers();
  glFinish();
  return gl_is_nvidia();
}

}  // namespace

bool has_chosen_gpu_for_opengl() { return std::getenv(kOffloadVariable) || std::getenv(kVendorVariable); }

void prefer_nvidia_for_opengl() {
  if (has_chosen_gpu_for_opengl()) return;
  // The trial runs in a child because a process gets only one try. A refusal can be a fatal X error, and the
  // GL loader never changes its vendor.
  if (succeeds_in_child_process(offload_works)) request_offload();
}

}  // namespace glimmer::viewer
