#include <algorithm>

#include "binding.h"

namespace glimmer::python {
namespace {

/// In Element's order.
constexpr std::array kTypes = {nb::dtype<float>(),   nb::dtype<double>(),  nb::dtype<int32_t>(),
                               nb::dtype<int64_t>(), nb::dtype<uint8_t>(), nb::dtype<bool>()};

nb::ndarray<nb::array_api> share(const api::Array& array) {
  const bool is_on_gpu = array.gpu() >= 0;
  return {array.data(),
          array.shape().size(),
          array.shape().data(),
          nb::find(array),
          nullptr,
          kTypes.at(static_cast<size_t>(array.element())),
          is_on_gpu ? nb::device::cuda::value : nb::device::cpu::value,
          is_on_gpu ? array.gpu() : 0};
}

int device_number(const AnyArray& array) {
  const bool is_on_gpu = array.device_type() == nb::device::cuda::value ||
                         array.device_type() == nb::device::cuda_managed::value;
  return is_on_gpu ? array.device_id() : -1;
}

bool is_dense(const AnyArray& array) {
  size_t stride = 1;
  for (size_t axis = array.ndim(); axis-- > 0; stride *= array.shape(axis)) {
    if (array.shape(axis) > 1 && array.size() > 0 && array.stride(axis) != static_cast<int64_t>(stride))
      return false;
  }
  return true;
}

/// Its Element, if the library can read it in place.
std::optional<int> dense_element(const AnyArray& array) {
  const auto* type = std::ranges::find(kTypes, array.dtype());
  if (type == kTypes.end() || !is_dense(array)) return std::nullopt;
  return static_cast<int>(type - kTypes.begin());
}

/// A copy on the host, whatever its type and layout. It takes all the bytes from its first element to its
/// last.
nb::ndarray<nb::array_api> download(const AnyArray& array, const api::Device& device) {
  const auto item_bytes = static_cast<int64_t>(array.itemsize());
  const std::vector<size_t> shape(array.shape_ptr(), array.shape_ptr() + array.ndim());
  int64_t first = 0;
  int64_t last = 0;
  for (size_t axis = 0; axis < shape.size() && array.size() > 0; ++axis)
    (array.stride(axis) < 0 ? first : last) +=
        item_bytes * array.stride(axis) * static_cast<int64_t>(shape[axis] - 1);
  const auto bytes = static_cast<size_t>(array.size() > 0 ? last - first + item_bytes : 0);
  const api::Array copy = [&] {
    const LongCall call;
    return api::Array::host_copy(
        {static_cast<const char*>(array.data()) + first, api::Element::UInt8, {bytes}, device_number(array)},
        device);
  }();
  return {static_cast<char*>(copy.data()) - first,
          shape.size(),
          shape.data(),
          nb::cast(copy, nb::rv_policy::copy),
          array.stride_ptr(),
          array.dtype(),
          nb::device::cpu::value};
}

}  // namespace

api::ArrayView view_of(const AnyArray& array) {
  const auto* type = std::ranges::find(kTypes, array.dtype());
  if (type == kTypes.end())
    throw api::ArgumentError("an array on a GPU must be of float32; convert it first");
  if (!is_dense(array))
    throw api::ArgumentError("an array on a GPU must be contiguous; in PyTorch, call .contiguous()");
  return {.data = array.data(),
          .element = static_cast<api::Element>(type - kTypes.begin()),
          .shape = std::vector<size_t>(array.shape_ptr(), array.shape_ptr() + array.ndim()),
          .gpu = device_number(array)};
}

void bind_arrays(nb::module_& module) {
  using api::Array;
  using api::Device;
  nb::class_<Device>(module, "Device")
      .def(nb::init<std::string_view>(), nb::call_guard<LongCall>())
      .def("name", &Device::name)
      .def("fallback_reason", &Device::fallback_reason)
      .def("gpu", &Device::gpu);

  module.def("dense_element", dense_element);
  module.def("download", download);
  nb::class_<Array>(module, "Array")
      .def_static(
          "copy_of",
          [](const AnyArray& values, const Device& device) { return Array(view_of(values), device); },
          nb::call_guard<LongCall>())
      .def("shape", &Array::shape)
      .def("element", [](const Array& array) { return static_cast<int>(array.element()); })
      .def("gpu", &Array::gpu)
      .def("to_host", &Array::to_host, nb::call_guard<LongCall>())
      .def("share", share);
}

}  // namespace glimmer::python
