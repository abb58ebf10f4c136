#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>

#include <pugixml.hpp>

namespace glimmer::converters {

/// The parts of a 3MF file, which is a zip archive. All that is here throws std::runtime_error.
class Package {
 public:
  explicit Package(const std::filesystem::path& path);

  /// A part's name starts with a slash. The bytes last as long as the package.
  std::string_view bytes(const std::string& part);

  /// The root element of a part. Its names have lost their prefixes, which each file chooses for itself.
  pugi::xml_node xml(const std::string& part);

 private:
  std::string unpack(const std::string& part);

  std::unique_ptr<void, int (*)(void*)> archive_;
  std::map<std::string, std::string> bytes_;
  std::map<std::string, pugi::xml_document> documents_;
};

/// Fills `numbers` from an attribute that must hold exactly that many.
void read_numbers(pugi::xml_node element, const char* attribute, std::span<double> numbers);

/// An attribute that must be a whole number below `limit`. If it is absent, `fallback` must be.
uint32_t read_index(pugi::xml_node element, const char* attribute, size_t limit,
                    uint32_t fallback = UINT32_MAX);

}  // namespace glimmer::converters
