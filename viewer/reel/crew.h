#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace glimmer::viewer {

/// The processes that share a render. As it stands, it is this process alone.
class Crew {
 public:
  virtual ~Crew() = default;

  virtual uint32_t size() const { return 1; }
  virtual uint32_t rank() const { return 0; }
  /// Among those on the same machine.
  virtual uint32_t local_rank() const { return 0; }

  /// All must call it. The leader, rank 0, is handed the message of each of the others in turn.
  virtual void gather(std::string_view /*message*/,
                      const std::function<void(std::string_view)>& /*take*/) const {}

  /// Ends all the processes, with exit status 1, unless this one is alone.
  virtual void abandon() const {}

  bool leads() const { return rank() == 0; }
};

}  // namespace glimmer::viewer

/// What the MPI module exports. The caller owns the result.
extern "C" glimmer::viewer::Crew* glimmer_join_mpi();
