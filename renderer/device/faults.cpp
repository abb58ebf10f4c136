#include "glimmer/device/faults.h"

#include <utility>

#include "glimmer/device/backend.h"

namespace glimmer {
namespace {

struct FaultState {
  Faults faults;
  std::atomic<bool> has_crashed = false;
};

/// Passes everything on. As on a GPU that has failed, what gives something back never throws.
class FaultyBackend final : public Backend {
 public:
  FaultyBackend(std::shared_ptr<Backend> real, std::shared_ptr<FaultState> state)
      : real_(std::move(real)), state_(std::move(state)) {}

  std::string name() const override { return real_->name(); }
  CudaQueue cuda_queue() const override { return real_->cuda_queue(); }
  MemoryLedger& ledger() const override { return real_->ledger(); }
  void activate() const override { real_->activate(); }
  void release(void* memory, size_t bytes) noexcept override { real_->release(memory, bytes); }
  void destroy_texture(const TextureView& texture) noexcept override { real_->destroy_texture(texture); }

  std::shared_ptr<Backend> new_queue(Urgency urgency) const override {
    return std::make_shared<FaultyBackend>(at_risk().new_queue(urgency), state_);
  }

  void synchronize() override { at_risk().synchronize(); }
  void synchronize_all() override { at_risk().synchronize_all(); }
  void order_after(CUstream_st* earlier) override { at_risk().order_after(earlier); }
  size_t free_bytes() const override { return at_risk().free_bytes(); }
  void trim() override { at_risk().trim(); }
  void copy(void* to, const void* from, size_t bytes) override { at_risk().copy(to, from, bytes); }
  void fill(void* to, uint8_t byte, size_t bytes) override { at_risk().fill(to, byte, bytes); }
  void exclusive_scan(std::span<uint32_t> values) override { at_risk().exclusive_scan(values); }

  void* allocate(size_t bytes) override {
    if (state_->faults.before_allocating) state_->faults.before_allocating(bytes);
    return at_risk().allocate(bytes);
  }

  TextureView create_texture(const TextureView& host) override {
    if (state_->faults.before_allocating) state_->faults.before_allocating(texture_bytes(host));
    return at_risk().create_texture(host);
  }

  void sort_by_key(std::span<uint64_t> keys, std::span<uint32_t> values, int key_bits) override {
    at_risk().sort_by_key(keys, values, key_bits);
  }

  double time_milliseconds(const std::function<void()>& enqueue) override {
    return at_risk().time_milliseconds(enqueue);
  }

 private:
  Backend& at_risk() const {
    const std::function<bool()>& should_crash = state_->faults.should_crash;
    const bool crashes_now =
        !state_->has_crashed && should_crash && should_crash() && !state_->has_crashed.exchange(true);
    if (real_->cuda_queue().stream) {
      if (crashes_now) real_->trap();
    } else if (state_->has_crashed) {
      throw DeviceFailure("the device failed while running kernels: a fault was injected");
    }
    return *real_;
  }

  std::shared_ptr<Backend> real_;
  std::shared_ptr<FaultState> state_;
};

}  // namespace

Device with_faults(const Device& device, Faults faults) {
  auto state = std::make_shared<FaultState>();
  state->faults = std::move(faults);
  return Device(std::make_shared<FaultyBackend>(device.shared_backend(), std::move(state)));
}

}  // namespace glimmer
