#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "glimmer/basics.h"

namespace glimmer::api {

/// The CPU or a GPU. Any number of renderers and ray tracers may use one, on any threads, and may outlive it.
class GLIMMER_API Device {
 public:
  /// "cpu", "cuda", "cuda:N", or "auto", which takes the first GPU or else the CPU. Throws if a GPU was asked
  /// for by name and cannot be used.
  explicit Device(std::string_view choice = "auto");

  /// Such as "NVIDIA H100 80GB HBM3" or "CPU (16 threads)".
  std::string name() const;
  /// Why "auto" took the CPU. Otherwise empty.
  std::string fallback_reason() const;

  /// CUDA's number for it, or -1 for the CPU.
  int gpu() const;

  // Declared so that moving copies, and leaves no device empty.
  Device(const Device&) = default;
  Device& operator=(const Device&) = default;

 private:
  friend class Array;
  friend class MapProjector;
  friend class RayTracer;
  friend class Renderer;
  friend class Scene;
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace glimmer::api
