#include "glimmer/film/denoise/open_image_denoise.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "glimmer/platform/process.h"
#include "glimmer/platform/shared_library.h"

namespace glimmer {
namespace {

// The values of these enumerators are part of the library's binary interface.
constexpr int kBestDevice = 0;
constexpr int kThreeFloats = 3;

using Handle = std::unique_ptr<void, void (*)(void*)>;

std::optional<SharedLibrary> open_library() {
  const std::string path = environment_variable("GLIMMER_OIDN");
  try {
    return SharedLibrary(path.empty() ? "libOpenImageDenoise.so.2" : path);
  } catch (const SharedLibraryError& error) {
    if (path.empty()) return std::nullopt;
    throw OpenImageDenoiseError(std::string("GLIMMER_OIDN: ") + error.what());
  }
}

const std::optional<SharedLibrary>& library() {
  static const std::optional<SharedLibrary> loaded = open_library();
  return loaded;
}

template <class Signature>
Signature* function(const char* name) {
  Signature* address = library() ? library()->function<Signature>(name) : nullptr;
  if (!address) throw OpenImageDenoiseError(std::string("Open Image Denoise lacks ") + name);
  return address;
}

void check(void* device) {
  const char* message = nullptr;
  if (function<int(void*, const char**)>("oidnGetDeviceError")(device, &message) == 0) return;
  throw OpenImageDenoiseError(std::string("Open Image Denoise failed: ") +
                              (message ? message : "no cause given"));
}

Handle open_device() {
  Handle device(function<void*(int)>("oidnNewDevice")(kBestDevice),
                function<void(void*)>("oidnReleaseDevice"));
  if (device) function<void(void*)>("oidnCommitDevice")(device.get());
  check(device.get());
  if (!device) throw OpenImageDenoiseError("Open Image Denoise found no device to run on");
  return device;
}

size_t bytes_of(const FloatImage& image) { return image.pixels.size() * sizeof(Vec4); }

Handle upload(void* device, const FloatImage& image) {
  Handle buffer(function<void*(void*, size_t)>("oidnNewBuffer")(device, bytes_of(image)),
                function<void(void*)>("oidnReleaseBuffer"));
  check(device);
  function<void(void*, size_t, size_t, const void*)>("oidnWriteBuffer")(buffer.get(), 0, bytes_of(image),
                                                                        image.pixels.data());
  return buffer;
}

}  // namespace

bool has_open_image_denoise() { return library().has_value(); }

void open_image_denoise(FloatImage& light, const FloatImage& albedo, const FloatImage& normal) {
  const Handle device = open_device();
  const Handle lights = upload(device.get(), light);
  const Handle albedos = upload(device.get(), albedo);
  const Handle normals = upload(device.get(), normal);
  const Handle filter(function<void*(void*, const char*)>("oidnNewFilter")(device.get(), "RT"),
                      function<void(void*)>("oidnReleaseFilter"));
  check(device.get());

  const auto attach = [&](const char* role, const Handle& buffer) {
    function<void(void*, const char*, void*, int, size_t, size_t, size_t, size_t, size_t)>(
        "oidnSetFilterImage")(filter.get(), role, buffer.get(), kThreeFloats, light.size.width,
                              light.size.height, 0, sizeof(Vec4), 0);
  };
  attach("color", lights);
  attach("albedo", albedos);
  attach("normal", normals);
  attach("output", lights);
  function<void(void*, const char*, bool)>("oidnSetFilterBool")(filter.get(), "hdr", true);
  function<void(void*)>("oidnCommitFilter")(filter.get());
  function<void(void*)>("oidnExecuteFilter")(filter.get());
  function<void(void*, size_t, size_t, void*)>("oidnReadBuffer")(lights.get(), 0, bytes_of(light),
                                                                 light.pixels.data());
  check(device.get());
  if (!std::ranges::all_of(light.pixels, [](Vec4 pixel) { return is_finite(Vec3(pixel)); }))
    throw OpenImageDenoiseError("Open Image Denoise gave pixels that are not finite");
}

}  // namespace glimmer
