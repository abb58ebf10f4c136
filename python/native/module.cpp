#include <chrono>

#include "binding.h"

namespace glimmer::python {
namespace {

void raise_as(const char* kind, const api::Error& error) {
  const nb::object type = nb::module_::import_("glimmer.errors").attr(kind);
  PyErr_SetObject(type.ptr(), to_text(error.what()).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const api::Interrupted&) {
    return;  // The signal's handler has raised its own exception.
  } catch (const api::ArgumentError& error) {
    raise_as("ArgumentError", error);
  } catch (const api::FileError& error) {
    raise_as("FileError", error);
  } catch (const api::DeviceError& error) {
    raise_as("DeviceError", error);
  } catch (const api::Error& error) {
    raise_as("Error", error);
  }
}

}  // namespace

nb::str to_text(std::string_view bytes) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

nb::list to_texts(const std::vector<std::string>& lines) {
  nb::list texts;
  for (const std::string& line : lines) texts.append(to_text(line));
  return texts;
}

/// It looks only now and then, since a busy thread may keep the interpreter for milliseconds.
LongCall::LongCall()
    : check_([last = std::chrono::steady_clock::now()]() mutable {
        const auto now = std::chrono::steady_clock::now();
        if (now - last < std::chrono::milliseconds(50)) return false;
        last = now;
        const nb::gil_scoped_acquire held;
        return PyErr_CheckSignals() != 0;
      }) {}

}  // namespace glimmer::python

NB_MODULE(_native, module) {
  using namespace glimmer::python;
  nb::register_exception_translator(translate);
  module.def("version", glimmer::api::version);
  bind_arrays(module);
  bind_cameras(module);
  bind_scene(module);
  bind_rendering(module);
}
