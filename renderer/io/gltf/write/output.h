#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "glimmer/io/json/json.h"

namespace glimmer::gltf {

/// One GLB file as it is being put together.
class Output {
 public:
  /// Appends to one of the top-level arrays, such as "nodes". Returns the item's index.
  uint32_t add(const std::string& array, const Json& item) {
    return arrays_[array].push(Json::printed(item));
  }

  /// Copies the bytes into the binary chunk. `target` is 0 for an image.
  uint32_t add_buffer_view(std::span<const std::byte> bytes, uint32_t target);

  /// Lists the extension as used, and returns its name.
  const std::string& use(const std::string& extension) { return *extensions_.insert(extension).first; }

  /// A message that was given before is dropped.
  void warn(std::string_view message);
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// The whole file. `root` holds the members that are not arrays. Nothing may be added afterwards.
  std::string to_glb(Json root);

 private:
  std::map<std::string, Json> arrays_;  ///< Their items are held as text, which takes far less memory.
  std::set<std::string> extensions_;
  std::string binary_;
  std::vector<std::string> warnings_;
  std::set<std::string> warned_;
};

}  // namespace glimmer::gltf
