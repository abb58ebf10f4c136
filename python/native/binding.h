// What the parts of glimmer._native share. It follows the C++ library closely, and the Python package gives
// it manners.
#pragma once

#include <glimmer/scene.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

/// A Vec3 is a tuple of three numbers.
template <>
struct nanobind::detail::type_caster<glimmer::api::Vec3> {
  NB_TYPE_CASTER(glimmer::api::Vec3, const_name("tuple[float, float, float]"))

  bool from_python(handle source, uint32_t flags, cleanup_list* cleanup) noexcept {
    make_caster<std::array<float, 3>> numbers;
    if (!numbers.from_python(source, flags, cleanup)) return false;
    value = {numbers.value[0], numbers.value[1], numbers.value[2]};
    return true;
  }

  static handle from_cpp(const Value& vector, rv_policy /*policy*/, cleanup_list* /*cleanup*/) noexcept {
    return Py_BuildValue("(fff)", vector.x, vector.y, vector.z);
  }
};

namespace glimmer::python {

namespace nb = nanobind;

/// Anything that speaks DLPack, or its capsule.
using AnyArray = nb::ndarray<nb::ro>;

template <class Number>
using HostArray = nb::ndarray<const Number, nb::c_contig, nb::device::cpu>;

/// A list that stays in C++, since a thousand Python objects would take longer than their pictures.
struct Views {
  std::vector<api::View> list;
};

/// Throws unless it is dense, and of a type that the library knows.
api::ArrayView view_of(const AnyArray& array);

template <class Number>
std::span<const Number> span_of(const HostArray<Number>& array) {
  return {array.data(), array.size()};
}

/// Names from old files need not be UTF-8.
nb::str to_text(std::string_view bytes);
nb::list to_texts(const std::vector<std::string>& lines);

/// While it exists, other Python threads run, and Ctrl-C ends the library's call.
class LongCall {
 public:
  LongCall();

 private:
  nb::gil_scoped_release released_;
  api::StopCheck check_;
};

void bind_arrays(nb::module_& module);
void bind_cameras(nb::module_& module);
void bind_scene(nb::module_& module);
void bind_rendering(nb::module_& module);

}  // namespace glimmer::python
