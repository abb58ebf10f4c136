#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace glimmer {

/// The processes that share a render. The base class stands for this process alone.
class Communicator {
 public:
  virtual ~Communicator() = default;

  virtual uint32_t size() const { return 1; }
  virtual uint32_t rank() const { return 0; }
  /// Among those on the same machine.
  virtual uint32_t local_rank() const { return 0; }

  /// All must call it. The root, rank 0, is handed the message of each of the others in turn.
  virtual void gather(std::string_view /*message*/,
                      const std::function<void(std::string_view)>& /*take*/) const {}

  /// Ends all the processes, with exit status 1, unless this one is alone.
  virtual void abort() const {}

  bool is_root() const { return rank() == 0; }
};

}  // namespace glimmer

/// What the MPI module exports. The caller owns the result.
extern "C" glimmer::Communicator* glimmer_join_mpi();
