#pragma once

namespace glimmer::viewer {

/// On a hybrid laptop OpenGL runs on the integrated GPU, out of CUDA's reach, unless the program asks for
/// PRIME render offload. This asks, if that works here and the user has not chosen. Call it before the
/// program has started any thread or opened a window.
void prefer_nvidia_for_opengl();

/// Whether the user has already set the variables that prefer_nvidia_for_opengl() would set.
bool has_chosen_gpu_for_opengl();

}  // namespace glimmer::viewer
