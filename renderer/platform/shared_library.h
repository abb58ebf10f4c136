#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>

namespace glimmer {

class SharedLibraryError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A library that is loaded at run time. It is never unloaded, so its functions stay valid, and copies are
/// cheap.
class SharedLibrary {
 public:
  /// Whether libraries that are loaded later, such as this one's plug-ins, can use its symbols.
  enum class Symbols : uint8_t { Private, Shared };

  /// A name without a folder is looked for in the system's folders. Throws SharedLibraryError with the
  /// system's reason.
  explicit SharedLibrary(const std::filesystem::path& path, Symbols symbols = Symbols::Private);

  /// Returns null if the library has no such function.
  template <class Signature>
  Signature* function(const char* name) const {
    return reinterpret_cast<Signature*>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  void* handle_;
};

}  // namespace glimmer
