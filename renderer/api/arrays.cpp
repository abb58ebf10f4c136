#include "arrays.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glimmer::api {
namespace {

struct ElementInfo {
  std::string_view name;
  size_t bytes;
};

/// In Element's order.
constexpr auto kElements = std::to_array<ElementInfo>(
    {{"float32", 4}, {"float64", 8}, {"int32", 4}, {"int64", 8}, {"uint8", 1}, {"bool", 1}});

const ElementInfo& info_of(Element element) { return kElements.at(static_cast<size_t>(element)); }

size_t bytes_of(Element element, std::span<const size_t> shape) {
  size_t bytes = info_of(element).bytes;
  for (const size_t side : shape)
    require(!__builtin_mul_overflow(bytes, side, &bytes), "an array is too large");
  return bytes;
}

int gpu_of(const glimmer::Device& queue) { return queue.backend().cuda_queue().ordinal; }

std::string describe_place(int gpu) { return gpu < 0 ? "the CPU" : fmt::format("cuda:{}", gpu); }

/// `queue` does the copying, and `owner` holds the result.
Array copy_array(const glimmer::Device& queue, const ArrayView& values, const glimmer::Device& owner) {
  const InputArray input(queue, values, values.element, "the array");
  const Array copy = new_array(owner, values.element, values.shape);
  if (copy.bytes() > 0) queue.backend().copy(copy.data(), input.data<std::byte>(), copy.bytes());
  queue.synchronize();
  return copy;
}

}  // namespace

struct Array::State {
  State(const glimmer::Device& device, Element kind, std::vector<size_t> sides)
      : queue(device), element(kind), shape(std::move(sides)), memory(device, bytes_of(element, shape)) {}

  /// Another library's kernels may still be reading it, on streams that are not known here.
  ~State() {
    try {
      queue.backend().synchronize_all();
    } catch (const glimmer::DeviceError&) {
      return;  // A GPU that has failed runs none.
    }
  }

  glimmer::Device queue;
  Element element;
  std::vector<size_t> shape;
  Buffer<std::byte> memory;
};

Array new_array(const glimmer::Device& queue, Element element, std::vector<size_t> shape) {
  return Array(std::make_shared<const Array::State>(queue, element, std::move(shape)));
}

std::string describe_shape(std::span<const size_t> shape) {
  return fmt::format("({})", fmt::join(shape, ", "));
}

InputArray::InputArray(const glimmer::Device& queue, const ArrayView& view, Element element,
                       std::string_view name)
    : data_(view.data) {
  if (view.element != element)
    throw ArgumentError(
        fmt::format("{} must be {}, not {}", name, info_of(element).name, info_of(view.element).name));
  if (view.gpu >= 0 && view.gpu != gpu_of(queue))
    throw ArgumentError(fmt::format("{} must be on {}, not on {}", name, describe_place(gpu_of(queue)),
                                    describe_place(view.gpu)));
  const size_t bytes = bytes_of(element, view.shape);
  if (bytes > 0 && !view.data) throw ArgumentError(fmt::format("{} must not be null", name));
  if (view.gpu >= 0) {
    queue.backend().order_after(view.stream);
  } else if (queue.is_cuda()) {
    copy_ = Buffer<std::byte>(queue, {static_cast<const std::byte*>(view.data), bytes});
    data_ = copy_.data();
  }
}

Array::Array(const ArrayView& values, const Device& device) {
  *this = guarded([&] {
    const glimmer::Device queue = device.state_->new_queue();
    return copy_array(queue, values, queue);
  });
}

Array Array::host_copy(const ArrayView& values, const Device& device) {
  return guarded([&] { return copy_array(device.state_->new_queue(), values, glimmer::Device::cpu()); });
}

void* Array::data() const { return state_->memory.data(); }
Element Array::element() const { return state_->element; }
const std::vector<size_t>& Array::shape() const { return state_->shape; }
size_t Array::bytes() const { return state_->memory.bytes(); }
int Array::gpu() const { return gpu_of(state_->queue); }

Array Array::to_host() const {
  // The queue that made it may be at work on another thread.
  return guarded(
      [&] { return copy_array(state_->queue.new_queue(Urgency::Normal), view(), glimmer::Device::cpu()); });
}

}  // namespace glimmer::api
