#pragma once

#include <future>
#include <thread>

#include "glimmer/accel/bvh/builder/tree.h"

namespace glimmer {

/// Builds refined trees on a thread and a low-priority queue of its own, while the fast ones are in use.
class TreeRefiner {
 public:
  struct Job {
    uint32_t id;
    std::vector<TreePart> parts;  ///< Their primitives must outlive the refiner.
  };

  struct Result {
    uint32_t id;
    Tree tree;
  };

  /// Starts at once. Destroying it stops the work.
  TreeRefiner(const Device& device, std::vector<Job> jobs);

  bool ready() const;

  /// Waits for the trees, which then belong to `device`'s queue. A tree that could not be built, for want of
  /// memory, is missing.
  std::vector<Result> take(const Device& device);

 private:
  std::future<std::vector<Result>> results_;
  std::jthread thread_;
};

}  // namespace glimmer
