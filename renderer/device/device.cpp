#include "glimmer/device/device.h"

#include "glimmer/device/backend.h"

namespace glimmer {

Device::Device(std::shared_ptr<Backend> backend)
    : backend_(std::move(backend)), cuda_(backend_->cuda_queue()) {}

Device Device::cpu() { return Device(make_cpu_backend()); }

Device Device::cuda([[maybe_unused]] int ordinal) {
#if GLIMMER_HAS_CUDA
  return Device(make_cuda_backend(ordinal));
#else
  throw DeviceError("this build has no CUDA code, because it was made without nvcc");
#endif
}

Device Device::new_queue(Urgency urgency) const { return Device(backend_->new_queue(urgency)); }

Device Device::new_serial_queue() const {
  Device queue = new_queue(Urgency::Normal);
  queue.is_serial_ = true;
  return queue;
}

std::string Device::name() const { return backend_->name(); }

MemoryUse Device::memory_use() const { return backend_->ledger().use(); }

size_t Device::free_memory() const {
  const size_t limit = backend_->ledger().limit();
  return std::min(limit - std::min(memory_use().current, limit), backend_->free_bytes());
}

void Device::limit_memory(size_t bytes) const { backend_->ledger().set_limit(bytes); }

void Device::give_back_memory() const {
  try {
    backend_->trim();
  } catch (const DeviceError&) {
    return;  // The end of the process gives it back.
  }
}

void Device::synchronize() const { backend_->synchronize(); }

const CudaQueue& Device::cuda_queue() const {
  backend_->activate();
  return cuda_;
}

}  // namespace glimmer
