#include <fmt/core.h>

#include "glimmer/device/backend.h"
#include "glimmer/device/cuda/algorithms.h"
#include "glimmer/device/cuda/check.h"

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
  Owned<cudaMemPool_t, cudaMemPoolDestroy> pool;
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
  if (probe_kernel_image() != cudaSuccess) {
    cudaGetLastError();
    throw DeviceError(
        fmt::format("this build has no code for the {}; build with CMAKE_CUDA_ARCHITECTURES={}{}",
                    gpu->properties.name, gpu->properties.major, gpu->properties.minor));
  }

  // A pool that keeps what is freed makes the builders' many temporary arrays nearly free.
  cudaMemPoolProps pool_properties{};
  pool_properties.allocType = cudaMemAllocationTypePinned;
  pool_properties.location = {cudaMemLocationTypeDevice, ordinal};
  cudaMemPool_t pool = nullptr;
  check_cuda(cudaMemPoolCreate(&pool, &pool_properties), "creating a memory pool");
  gpu->pool.reset(pool);
  uint64_t keep_all = UINT64_MAX;
  check_cuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all),
             "creating a memory pool");
  return gpu;
}

cudaTextureAddressMode address_mode(Wrap wrap) {
  if (wrap == Wrap::Repeat) return cudaAddressModeWrap;
  return wrap == Wrap::Clamp ? cudaAddressModeClamp : cudaAddressModeMirror;
}

cudaTextureDesc describe_sampling(const TextureView& texture) {
  cudaTextureDesc description{};
  description.addressMode[0] = address_mode(texture.sampling.wrap_u);
  description.addressMode[1] = address_mode(texture.sampling.wrap_v);
  description.filterMode = texture.sampling.bilinear ? cudaFilterModeLinear : cudaFilterModePoint;
  description.readMode = texture.is_float ? cudaReadModeElementType : cudaReadModeNormalizedFloat;
  description.sRGB = texture.sampling.srgb && !texture.is_float;
  description.normalizedCoords = 1;
  return description;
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
    return {gpu_->ordinal, stream_.get(), static_cast<uint32_t>(gpu_->properties.multiProcessorCount)};
  }

  std::shared_ptr<Backend> new_queue(Urgency urgency) const override {
    return std::make_shared<CudaBackend>(gpu_, urgency);
  }

  MemoryLedger& ledger() const override { return gpu_->ledger; }
  void activate() const override { check_cuda(cudaSetDevice(gpu_->ordinal), "selecting the GPU"); }
  void synchronize() override { check_cuda(cudaStreamSynchronize(stream()), "running kernels"); }

  void order_after(Backend& earlier) override {
    activate();
    if (!fence_) fence_ = create_event(cudaEventDisableTiming);
    check_cuda(cudaEventRecord(fence_.get(), earlier.cuda_queue().stream), "ordering two queues");
    check_cuda(cudaStreamWaitEvent(stream(), fence_.get()), "ordering two queues");
  }

  void* allocate(size_t bytes) override {
    void* memory = nullptr;
    check_allocation(cudaMallocFromPoolAsync(&memory, bytes, gpu_->pool.get(), stream()), bytes);
    return memory;
  }

  // Releasing fails only once the context is lost, which the next checked call reports.
  void release(void* memory) noexcept override {
    cudaSetDevice(gpu_->ordinal);
    cudaFreeAsync(memory, stream_.get());
  }

  void trim() override {
    synchronize();
    constexpr size_t kKeptForEdits = size_t{128} << 20;
    check_cuda(cudaMemPoolTrimTo(gpu_->pool.get(), gpu_->ledger.use().current + kKeptForEdits),
               "releasing memory");
  }

  void copy(void* to, const void* from, size_t bytes) override {
    check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream()), "copying memory");
  }

  void fill(void* to, uint8_t byte, size_t bytes) override {
    check_cuda(cudaMemsetAsync(to, byte, bytes, stream()), "filling memory");
  }

  TextureView create_texture(const TextureView& host) override {
    const int bits = host.is_float ? 32 : 8;
    const cudaChannelFormatDesc format{
        bits, bits, bits, bits, host.is_float ? cudaChannelFormatKindFloat : cudaChannelFormatKindUnsigned};
    const size_t row_bytes = host.size.width * host.texel_bytes();
    activate();
    cudaArray_t array = nullptr;
    check_allocation(cudaMallocArray(&array, &format, host.size.width, host.size.height),
                     row_bytes * host.size.height);
    Owned<cudaArray_t, cudaFreeArray> owner(array);
    check_cuda(cudaMemcpy2DToArrayAsync(array, 0, 0, host.texels, row_bytes, row_bytes, host.size.height,
                                        cudaMemcpyHostToDevice, stream()),
               "uploading a texture");

    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    const cudaTextureDesc sampling = describe_sampling(host);
    cudaTextureObject_t object = 0;
    check_cuda(cudaCreateTextureObject(&object, &resource, &sampling, nullptr), "creating a texture");
    TextureView view = host;
    view.cuda_object = object;
    view.texels = owner.release();
    return view;
  }

  void destroy_texture(const TextureView& texture) noexcept override {
    cudaSetDevice(gpu_->ordinal);
    cudaStreamSynchronize(stream_.get());  // Unlike buffers, textures are not freed in stream order.
    cudaDestroyTextureObject(texture.cuda_object);
    cudaFreeArray(static_cast<cudaArray_t>(const_cast<void*>(texture.texels)));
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

  cudaStream_t stream() const {
    activate();
    return stream_.get();
  }

  void check_allocation(cudaError_t status, size_t bytes) const {
    if (status != cudaErrorMemoryAllocation) return check_cuda(status, "allocating memory");
    cudaGetLastError();
    throw DeviceError(fmt::format("the {} is out of memory: {} MB more were needed, with {} MB in use",
                                  name(), (bytes >> 20) + 1, gpu_->ledger.use().current >> 20));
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
    scratch.memory = allocate(scratch.bytes);
    const cudaError_t status = algorithm(scratch);
    release(scratch.memory);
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
