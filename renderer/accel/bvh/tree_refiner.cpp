#include "glimmer/accel/bvh/tree_refiner.h"

namespace glimmer {
namespace {

std::vector<TreeRefiner::Result> refine(const std::stop_token& stop, const Device& queue,
                                        const std::vector<TreeRefiner::Job>& jobs) {
  std::vector<TreeRefiner::Result> results;
  for (const TreeRefiner::Job& job : jobs) {
    if (stop.stop_requested()) break;
    try {
      results.push_back({job.id, build_tree(queue, job.parts, BuildQuality::Refined, stop)});
    } catch (const OutOfDeviceMemory&) {
      break;  // The fast trees serve on.
    } catch (const std::bad_alloc&) {
      break;
    }
  }
  queue.synchronize();
  queue.backend().trim();  // Refining takes several times the memory of its result.
  return results;
}

}  // namespace

TreeRefiner::TreeRefiner(const Device& device, std::vector<Job> jobs) {
  device.synchronize();  // The other queue must find the primitives uploaded.
  std::packaged_task task(refine);
  results_ = task.get_future();
  thread_ = std::jthread(std::move(task), device.new_queue(Urgency::Background), std::move(jobs));
}

bool TreeRefiner::ready() const {
  return results_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

std::vector<TreeRefiner::Result> TreeRefiner::take(const Device& device) {
  std::vector<Result> results = results_.get();
  for (Result& result : results) {
    result.tree.nodes.hand_to(device);
    result.tree.leaves.hand_to(device);
  }
  return results;
}

}  // namespace glimmer
