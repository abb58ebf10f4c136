#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "glimmer/math/portable.h"

struct CUstream_st;

namespace glimmer {

class Backend;

/// A device could not be opened, or could not do what was asked of it.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// It says what was needed and what there was. The device is unharmed, so a smaller request may succeed.
class OutOfDeviceMemory : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// Expect no more work of the device: after a kernel's fault, CUDA refuses every call that the process makes.
/// What owns its memory can still be destroyed, and Device::cpu() is unaffected.
class DeviceFailure : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// Where CUDA work is sent, and what sizes a launch there.
struct CudaQueue {
  int ordinal = -1;
  CUstream_st* stream = nullptr;
  uint32_t multiprocessors = 0;
  bool has_tensor_cores = false;
  bool has_small_cache = false;  ///< L1 and shared memory have 128 KB or less between them.
  /// Unless it is zero, traces set this much of the most shared memory aside, to imitate a small cache.
  int shared_memory_percent = 0;
};

struct MemoryUse {
  size_t current = 0;
  size_t peak = 0;
};

/// When work from several queues is waiting, the GPU takes the most urgent first.
enum class Urgency : uint8_t { Background, Normal, Interactive };

/// A handle to one ordered queue of work on the CPU or a GPU. Copies share the queue, which is for one thread
/// at a time; another thread takes a queue of its own from new_queue().
class Device {
 public:
  explicit Device(std::shared_ptr<Backend> backend);

  static Device cpu();
  /// Throws DeviceError, saying why, if that GPU cannot be used.
  static Device cuda(int ordinal = 0);

  /// Another queue on the same processor. The two can read each other's memory.
  Device new_queue(Urgency urgency) const;

  /// Another queue, whose launches on the CPU run on the calling thread alone. Work that is divided among
  /// threads once, and not at every launch, keeps its data in one core's cache.
  Device new_serial_queue() const;
  bool is_serial() const { return is_serial_; }

  bool is_cuda() const { return cuda_.stream != nullptr; }
  bool has_tensor_cores() const { return cuda_.has_tensor_cores; }
  /// "NVIDIA H100 80GB HBM3", or "CPU (16 threads)".
  std::string name() const;
  /// Of buffers and textures, over all of this processor's queues.
  MemoryUse memory_use() const;
  /// What could still be allocated. For a CPU, only a limit is known.
  size_t free_memory() const;

  /// From now on, what would take that use beyond `bytes` throws OutOfDeviceMemory.
  void limit_memory(size_t bytes) const;

  /// Returns to the system most of what was kept for reuse, if the device still works.
  void give_back_memory() const;

  /// Waits for all the work queued so far.
  void synchronize() const;

  /// Also makes this GPU the calling thread's current one, as any CUDA call on the stream needs.
  const CudaQueue& cuda_queue() const;

  Backend& backend() const { return *backend_; }
  const std::shared_ptr<Backend>& shared_backend() const { return backend_; }

 private:
  std::shared_ptr<Backend> backend_;
  CudaQueue cuda_;
  bool is_serial_ = false;
};

}  // namespace glimmer
