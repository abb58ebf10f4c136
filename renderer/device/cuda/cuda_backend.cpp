#include <optional>

#include <fmt/format.h>

#include "glimmer/device/backend.h"
#include "glimmer/device/byte_size.h"
#include "glimmer/device/cuda/algorithms.h"
#include "glimmer/device/cuda/allocator.h"
#include "glimmer/device/cuda/check.h"
#include "glimmer/device/cuda/kernel_image.h"
#include "glimmer/device/cuda/texture_object.h"

namespace glimmer {
namespace {

/// Owns a CUDA handle, given the function that destroys it.
template <class Handle, cudaError_t (*Destroy)(Handle)>
using Owned =
    std::unique_ptr<std::remove_pointer_t<Handle>, decltype([](Handle handle) { Destroy(handle); })>;

/// What all of a GPU's queues share.
struct Gpu {
  int ordinal = 0;
  cudaDeviceProp properties{};
  CudaQueue traits;  ///< It has no stream.
  std::optional<CudaAllocator> allocator;
  MemoryLedger ledger;
};

void require_gpu(int ordinal) {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  cudaGetLastError();
  if (status == cudaErrorInsufficientDriver) {
    throw DeviceError(fmt::format(
        "the NVIDIA driver is missing or too old for CUDA {}; install a current one", CUDART_VERSION / 1000));
  }
  check_cuda(status, "looking for a GPU");
  if (ordinal >= count) {
    throw DeviceError(fmt::format("there is no GPU {}; CUDA sees {}, counted from 0", ordinal, count));
  }
}

/// GLIMMER_CUDA_CACHE=small leaves a trace on a large GPU with the L1 that it would have on a GeForce.
CudaQueue traits_of(int ordinal, const cudaDeviceProp& properties) {
  constexpr size_t kLeastOfLargeCache = 128 << 10;
  constexpr size_t kSharedToHide = 32 << 10;  // At the most shared memory L1 has 28 KB, and now 60.
  const size_t most_shared = properties.sharedMemPerMultiprocessor;
  const char* setting = std::getenv("GLIMMER_CUDA_CACHE");
  const bool imitates = setting && std::string_view(setting) == "small" && most_shared >= kLeastOfLargeCache;
  // Among the GPUs of 7.5, only the name tells the GTX 16 and its like, which imitate tensor cores slowly.
  const std::string_view name = properties.name;
  return {.ordinal = ordinal,
          .multiprocessors = static_cast<uint32_t>(properties.multiProcessorCount),
          .has_tensor_cores =
              properties.major >= 8 || name.find("RTX") != std::string_view::npos || name.ends_with("T4"),
          .has_small_cache = imitates || most_shared < kLeastOfLargeCache,
          .shared_memory_percent =
              imitates ? static_cast<int>(100 * (most_shared - kSharedToHide) / most_shared) : 0};
}

std::shared_ptr<Gpu> open_gpu(int ordinal) {
  require_gpu(ordinal);
  auto gpu = std::make_shared<Gpu>();
  gpu->ordinal = ordinal;
  check_cuda(cudaSetDevice(ordinal), "opening the GPU");
  check_cuda(cudaGetDeviceProperties(&gpu->properties, ordinal), "opening the GPU");
  if (gpu->properties.major < 7) {
    throw DeviceError(
        fmt::format("the {} is too old: compute capability 7.0 or later is needed", gpu->properties.name));
  }
  gpu->traits = traits_of(ordinal, gpu->properties);
  check_kernel_image(probe_kernel_image(), gpu->properties);
  gpu->allocator.emplace(ordinal);
  return gpu;
}

class CudaBackend final : public Backend {
 public:
  CudaBackend(std::shared_ptr<Gpu> gpu, Urgency urgency) : gpu_(std::move(gpu)) {
    activate();
    cudaStream_t created = nullptr;
    const int priority = -static_cast<int>(urgency);  // Lower runs first.
    check_cuda(cudaStreamCreateWithPriority(&created, cudaStreamNonBlocking, priority), "creating a stream");
    stream_.reset(created);
  }

  std::string name() const override { return gpu_->properties.name; }

  CudaQueue cuda_queue() const override {
    CudaQueue queue = gpu_->traits;
    queue.stream = stream_.get();
    return queue;
  }

  std::shared_ptr<Backend> new_queue(Urgency urgency) const override {
    return std::make_shared<CudaBackend>(gpu_, urgency);
  }

  MemoryLedger& ledger() const override { return gpu_->ledger; }
  void activate() const override { check_cuda(cudaSetDevice(gpu_->ordinal), "selecting the GPU"); }
  void synchronize() override { check_cuda(cudaStreamSynchronize(stream()), "running kernels"); }

  void synchronize_all() override {
    activate();
    check_cuda(cudaDeviceSynchronize(), "running kernels");
  }

  void order_after(cudaStream_t earlier) override {
    activate();
    if (!fence_) fence_ = create_event(cudaEventDisableTiming);
    check_cuda(cudaEventRecord(fence_.get(), earlier), "ordering two queues");
    check_cuda(cudaStreamWaitEvent(stream(), fence_.get()), "ordering two queues");
  }

  void* allocate(size_t bytes) override {
    void* memory = nullptr;
    charge(bytes,
           [&] { return obtain([&] { return gpu_->allocator->allocate(&memory, bytes, stream()); }); });
    return memory;
  }

  void release(void* memory, size_t bytes) noexcept override {
    cudaSetDevice(gpu_->ordinal);
    gpu_->allocator->release(memory, stream_.get());
    gpu_->ledger.remove(bytes);
  }

  size_t free_bytes() const override { return driver_memory().first + gpu_->allocator->spare_bytes(); }

  void trap() override { launch_trap(stream()); }

  void trim() override {
    synchronize();
    constexpr size_t kKeptForEdits = size_t{128} << 20;
    check_cuda(gpu_->allocator->trim(gpu_->ledger.use().current + kKeptForEdits), "releasing memory");
  }

  void copy(void* to, const void* from, size_t bytes) override {
    check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()), "copying memory");
  }

  void fill(void* to, uint8_t byte, size_t bytes) override {
    check_cuda(cudaMemsetAsync(to, byte, bytes, stream()), "filling memory");
  }

  TextureView create_texture(const TextureView& host) override {
    TextureView view = host;
    charge(texture_bytes(host), [&] {
      Array array = upload_texels(host);
      if (!array) return false;
      view.cuda_object = create_texture_object(array.get(), host);
      view.texels = array.release();
      view.mip_texels = nullptr;
      return true;
    });
    return view;
  }

  void destroy_texture(const TextureView& texture) noexcept override {
    cudaSetDevice(gpu_->ordinal);
    cudaStreamSynchronize(stream_.get());  // Unlike buffers, textures are not freed in stream order.
    cudaDestroyTextureObject(texture.cuda_object);
    cudaFreeMipmappedArray(static_cast<cudaMipmappedArray_t>(const_cast<void*>(texture.texels)));
    gpu_->ledger.remove(texture_bytes(texture));
  }

  void sort_by_key(std::span<uint64_t> keys, std::span<uint32_t> values, int key_bits) override {
    run_cub("sorting",
            [&](CubScratch& scratch) { return cub_sort_by_key(scratch, keys, values, key_bits, stream()); });
  }

  void exclusive_scan(std::span<uint32_t> values) override {
    run_cub("summing", [&](CubScratch& scratch) { return cub_exclusive_scan(scratch, values, stream()); });
  }

  double time_milliseconds(const std::function<void()>& enqueue) override {
    const Event start = record_event();
    enqueue();
    const Event stop = record_event();
    synchronize();
    float milliseconds = 0.0f;
    check_cuda(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()), "timing");
    return milliseconds;
  }

 private:
  using Event = Owned<cudaEvent_t, cudaEventDestroy>;
  using Array = Owned<cudaMipmappedArray_t, cudaFreeMipmappedArray>;

  cudaStream_t stream() const {
    activate();
    return stream_.get();
  }

  /// What is free, and all that there is.
  std::pair<size_t, size_t> driver_memory() const {
    activate();
    std::pair<size_t, size_t> bytes;
    check_cuda(cudaMemGetInfo(&bytes.first, &bytes.second), "measuring free memory");
    return bytes;
  }

  std::string describe_free_memory() const override {
    const auto [available, total] = driver_memory();
    return fmt::format("{} of its {} free", format_bytes(available), format_bytes(total));
  }

  /// Returns false if there is no room, even once all that the queues have freed is back with the driver.
  bool obtain(const std::function<cudaError_t()>& allocation) const {
    cudaError_t status = allocation();
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      check_cuda(cudaDeviceSynchronize(), "running kernels");
      check_cuda(gpu_->allocator->trim(0), "releasing memory");
      status = allocation();
    }
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();
      return false;
    }
    check_cuda(status, "allocating memory");
    return true;
  }

  /// Null if there is no room.
  Array upload_texels(const TextureView& host) const {
    const cudaChannelFormatDesc format = describe_channels(host);
    activate();
    cudaMipmappedArray_t created = nullptr;
    const cudaExtent extent{host.size.width, host.size.height, 0};
    if (!obtain([&] { return cudaMallocMipmappedArray(&created, &format, extent, host.levels); }))
      return nullptr;
    Array array(created);
    for (uint32_t level = 0; level < host.levels; ++level) {
      cudaArray_t texels = nullptr;
      check_cuda(cudaGetMipmappedArrayLevel(&texels, created, level), "uploading a texture");
      const ImageSize size = host.level_blocks(level);
      const size_t row_bytes = size.width * block_bytes(host.format);
      check_cuda(cudaMemcpy2DToArrayAsync(texels, 0, 0, host.level_texels(level), row_bytes, row_bytes,
                                          size.height, cudaMemcpyDefault, stream()),
                 "uploading a texture");
    }
    return array;
  }

  static Event create_event(unsigned flags) {
    cudaEvent_t created = nullptr;
    check_cuda(cudaEventCreateWithFlags(&created, flags), "creating an event");
    return Event(created);
  }

  Event record_event() const {
    activate();
    Event event = create_event(cudaEventDefault);
    check_cuda(cudaEventRecord(event.get(), stream_.get()), "timing");
    return event;
  }

  void run_cub(const char* action, const std::function<cudaError_t(CubScratch&)>& algorithm) {
    CubScratch scratch;
    check_cuda(algorithm(scratch), action);
    const size_t bytes = scratch.bytes;
    scratch.memory = allocate(bytes);
    const cudaError_t status = algorithm(scratch);
    release(scratch.memory, bytes);
    check_cuda(status, action);
  }

  std::shared_ptr<Gpu> gpu_;
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
  Event fence_;
};

}  // namespace

std::shared_ptr<Backend> make_cuda_backend(int ordinal) {
  return std::make_shared<CudaBackend>(open_gpu(ordinal), Urgency::Normal);
}

}  // namespace glimmer
