// The host's side of the CPU/CUDA seam. Most code uses it through Buffer, DeviceTexture and algorithms.h.
#pragma once

#include <functional>
#include <span>

#include "glimmer/device/device.h"
#include "glimmer/device/memory_ledger.h"
#include "glimmer/device/texture_view.h"

namespace glimmer {

inline size_t texture_bytes(const TextureView& texture) {
  size_t bytes = 0;
  for (uint32_t level = 0; level < texture.levels; ++level) bytes += texture.level_bytes(level);
  return bytes;
}

/// One queue of one processor. Any call that is not noexcept may throw DeviceFailure.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual std::string name() const = 0;
  virtual CudaQueue cuda_queue() const { return {}; }
  virtual std::shared_ptr<Backend> new_queue(Urgency urgency) const = 0;
  virtual MemoryLedger& ledger() const = 0;
  /// Makes the GPU the calling thread's current one.
  virtual void activate() const {}
  virtual void synchronize() = 0;
  /// Also waits for the processor's other queues, those of other libraries included.
  virtual void synchronize_all() {}
  /// `earlier` is any stream of the same GPU, or null for CUDA's default one. The CPU's work is done by the
  /// time that it is queued.
  virtual void order_after(CUstream_st* /*earlier*/) {}

  /// This and create_texture() keep the ledger, and throw OutOfDeviceMemory.
  virtual void* allocate(size_t bytes) = 0;
  virtual void release(void* memory, size_t bytes) noexcept = 0;
  /// Whatever the ledger's limit, and with what was kept for reuse.
  virtual size_t free_bytes() const { return SIZE_MAX; }
  /// Waits, then gives back to the system most of the memory that was kept for reuse.
  virtual void trim() {}
  /// Either side may be on the host. A source there can be reused at once; a destination needs synchronize().
  virtual void copy(void* to, const void* from, size_t bytes) = 0;
  virtual void fill(void* to, uint8_t byte, size_t bytes) = 0;

  /// `host` describes texels in linear memory, the host's or the device's. A CPU goes on referring to them.
  virtual TextureView create_texture(const TextureView& host) = 0;
  virtual void destroy_texture(const TextureView& texture) noexcept = 0;

  virtual void sort_by_key(std::span<uint64_t> keys, std::span<uint32_t> values, int key_bits) = 0;
  virtual void exclusive_scan(std::span<uint32_t> values) = 0;

  virtual double time_milliseconds(const std::function<void()>& enqueue) = 0;

  /// For tests: makes a GPU fail. The driver reports it a little later, to whichever call comes next.
  virtual void trap() {}

  /// Enters `bytes` in the ledger, if its limit allows them and `obtain` then gets them. Otherwise it throws.
  void charge(size_t bytes, const std::function<bool()>& obtain) const;

 protected:
  /// Completes "with 1.5 GiB in use and ...".
  virtual std::string describe_free_memory() const { return "no more to be had"; }
};

std::shared_ptr<Backend> make_cpu_backend();
std::shared_ptr<Backend> make_cuda_backend(int ordinal);

}  // namespace glimmer
