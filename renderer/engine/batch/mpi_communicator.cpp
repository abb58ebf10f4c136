// A module of its own, so that the program loads MPI's libraries only under mpirun. MPI itself ends the job
// if a call fails.
#include <algorithm>
#include <string>
#include <thread>

#include <mpi.h>

#include "communicator.h"

namespace glimmer {
namespace {

constexpr size_t kLongestPiece = size_t{1} << 30;  // MPI counts bytes in an int.

/// MPI's own waits spin, which would take a core from the ranks that are still rendering.
void sleep_until_done(MPI_Request& request) {
  int done = 0;
  while (MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

int piece_length(size_t size, size_t offset) {
  return static_cast<int>(std::min(size - offset, kLongestPiece));
}

void send_to_root(std::string_view message) {
  const uint64_t size = message.size();
  MPI_Request request{};
  MPI_Issend(&size, 1, MPI_UINT64_T, 0, 0, MPI_COMM_WORLD, &request);
  sleep_until_done(request);
  for (size_t offset = 0; offset < size; offset += kLongestPiece) {
    MPI_Send(&message[offset], piece_length(size, offset), MPI_BYTE, 0, 0, MPI_COMM_WORLD);
  }
}

std::string receive_from(int rank) {
  uint64_t size = 0;
  MPI_Request request{};
  MPI_Irecv(&size, 1, MPI_UINT64_T, rank, 0, MPI_COMM_WORLD, &request);
  sleep_until_done(request);
  std::string message(size, '\0');
  for (size_t offset = 0; offset < size; offset += kLongestPiece) {
    MPI_Recv(&message[offset], piece_length(size, offset), MPI_BYTE, rank, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
  }
  return message;
}

class MpiCommunicator final : public Communicator {
 public:
  MpiCommunicator() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank_);
    MPI_Comm_free(&machine);
  }

  /// A rank that was already finalising could not be ended cleanly if the root then failed.
  ~MpiCommunicator() override {
    MPI_Request request{};
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    sleep_until_done(request);
    MPI_Finalize();
  }

  uint32_t size() const override { return size_; }
  uint32_t rank() const override { return rank_; }
  uint32_t local_rank() const override { return local_rank_; }

  void gather(std::string_view message, const std::function<void(std::string_view)>& take) const override {
    if (!is_root()) return send_to_root(message);
    for (int other = 1; other < size_; ++other) take(receive_from(other));
  }

  void abort() const override { MPI_Abort(MPI_COMM_WORLD, 1); }

 private:
  int size_ = 1;
  int rank_ = 0;
  int local_rank_ = 0;
};

}  // namespace
}  // namespace glimmer

glimmer::Communicator* glimmer_join_mpi() { return new glimmer::MpiCommunicator(); }
