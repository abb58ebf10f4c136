// Stands in for an Open Image Denoise that loads, and then finds that it cannot run.

// NOLINTBEGIN(readability-identifier-naming): the names are the library's.
extern "C" {

void* oidnNewDevice(int /*type*/) { return nullptr; }

void oidnReleaseDevice(void* /*device*/) {}

int oidnGetDeviceError(void* /*device*/, const char** message) {
  *message = "unsupported hardware";
  return 1;
}
}
// NOLINTEND(readability-identifier-naming)
