#include "glimmer/platform/shared_library.h"

#include <dlfcn.h>

namespace glimmer {

SharedLibrary::SharedLibrary(const std::filesystem::path& path, Symbols symbols)
    : handle_(dlopen(path.c_str(), RTLD_NOW | (symbols == Symbols::Shared ? RTLD_GLOBAL : RTLD_LOCAL))) {
  if (!handle_) throw SharedLibraryError(dlerror());
}

void* SharedLibrary::address_of(const char* name) const { return dlsym(handle_, name); }

}  // namespace glimmer
