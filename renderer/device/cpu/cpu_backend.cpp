#include <chrono>
#include <cstring>
#include <utility>

#include <fmt/format.h>
#include <tbb/info.h>
#include <tbb/parallel_sort.h>

#include "glimmer/device/buffer.h"
#include "glimmer/platform/process.h"

namespace glimmer {
namespace {

constexpr std::align_val_t kCacheLine{64};

/// Work runs as it is queued, so there is never anything to wait for.
class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(std::shared_ptr<MemoryLedger> ledger) : ledger_(std::move(ledger)) {}

  std::string name() const override {
    return fmt::format("CPU ({} threads)", tbb::info::default_concurrency());
  }

  std::shared_ptr<Backend> new_queue(Urgency /*urgency*/) const override {
    return std::make_shared<CpuBackend>(ledger_);
  }

  MemoryLedger& ledger() const override { return *ledger_; }
  void synchronize() override {}

  void* allocate(size_t bytes) override {
    void* memory = nullptr;
    charge(bytes, [&] {
      memory = operator new(bytes, kCacheLine, std::nothrow);
      return memory != nullptr;
    });
    prefer_large_pages(memory, bytes);
    return memory;
  }

  void release(void* memory, size_t bytes) noexcept override {
    operator delete(memory, kCacheLine);
    ledger_->remove(bytes);
  }

  void copy(void* to, const void* from, size_t bytes) override { std::memcpy(to, from, bytes); }
  void fill(void* to, uint8_t byte, size_t bytes) override { std::memset(to, byte, bytes); }

  /// The texels are sampled where they are, but count as they would on a GPU.
  TextureView create_texture(const TextureView& host) override {
    charge(texture_bytes(host), [] { return true; });
    prefer_large_pages(host.texels, host.level_bytes(0));
    return host;
  }

  void destroy_texture(const TextureView& texture) noexcept override {
    ledger_->remove(texture_bytes(texture));
  }

  void sort_by_key(std::span<uint64_t> keys, std::span<uint32_t> values, int /*key_bits*/) override {
    struct Entry {
      uint64_t key;
      uint32_t position;  // Makes the sort stable.
      uint32_t value;
    };
    const Buffer<Entry> scratch(Device(new_queue(Urgency::Normal)), keys.size());
    const std::span<Entry> entries = scratch.span();
    for (uint32_t i = 0; i < keys.size(); ++i) entries[i] = {keys[i], i, values[i]};
    tbb::parallel_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
      return a.key != b.key ? a.key < b.key : a.position < b.position;
    });
    for (size_t i = 0; i < keys.size(); ++i) {
      keys[i] = entries[i].key;
      values[i] = entries[i].value;
    }
  }

  void exclusive_scan(std::span<uint32_t> values) override {
    uint32_t total = 0;
    for (uint32_t& value : values) value = std::exchange(total, total + value);
  }

  double time_milliseconds(const std::function<void()>& enqueue) override {
    const auto start = std::chrono::steady_clock::now();
    enqueue();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }

 private:
  std::shared_ptr<MemoryLedger> ledger_;
};

}  // namespace

std::shared_ptr<Backend> make_cpu_backend() {
  return std::make_shared<CpuBackend>(std::make_shared<MemoryLedger>());
}

}  // namespace glimmer
