#include "3mf/package.h"

#include <array>
#include <cstring>

#include <minizip/unzip.h>

#include "common/protocol.h"
#include "glimmer/io/encodings.h"
#include "glimmer/io/text.h"

namespace glimmer::converters {
namespace {

struct PrefixRemover : pugi::xml_tree_walker {
  template <class Named>
  static void remove_prefix(Named named) {
    if (const char* colon = std::strchr(named.name(), ':')) named.set_name(std::string(colon + 1).c_str());
  }

  bool for_each(pugi::xml_node& node) override {
    remove_prefix(node);
    for (const pugi::xml_attribute& attribute : node.attributes()) remove_prefix(attribute);
    return true;
  }
};

[[noreturn]] void refuse_attribute(pugi::xml_node element, const char* attribute) {
  throw std::runtime_error(std::string("the file is damaged: a <") + element.name() + "> has " +
                           excerpt(element.attribute(attribute).value()) + " as its " + attribute);
}

}  // namespace

Package::Package(const std::filesystem::path& path) : archive_(unzOpen64(path.c_str()), unzClose) {
  if (!archive_) throw std::runtime_error("the file is truncated, or is not a 3MF package");
}

std::string Package::unpack(const std::string& part) {
  constexpr int kAnyCase = 2;
  const std::string name = part.substr(part.starts_with('/') ? 1 : 0);
  if (unzLocateFile(archive_.get(), name.c_str(), kAnyCase) != UNZ_OK &&
      unzLocateFile(archive_.get(), percent_decoded(name).c_str(), kAnyCase) != UNZ_OK)
    throw std::runtime_error("the package lacks its part " + excerpt(part));
  std::string bytes;
  std::array<char, 1 << 16> piece;
  int count = unzOpenCurrentFile(archive_.get());
  while (count >= 0 && (count = unzReadCurrentFile(archive_.get(), piece.data(), piece.size())) > 0) {
    bytes.append(piece.data(), count);
    report_progress("unpacking");
  }
  if (count < 0 || unzCloseCurrentFile(archive_.get()) != UNZ_OK)
    throw std::runtime_error("its part " + excerpt(part) + " is damaged or encrypted");
  return bytes;
}

std::string_view Package::bytes(const std::string& part) {
  if (!bytes_.contains(part)) bytes_.emplace(part, unpack(part));
  return bytes_.at(part);
}

pugi::xml_node Package::xml(const std::string& part) {
  const auto [entry, is_new] = documents_.try_emplace(part);
  pugi::xml_document& document = entry->second;
  if (!is_new) return document.document_element();
  const std::string text = unpack(part);
  if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size()); !result) {
    throw std::runtime_error(part + ", byte " + std::to_string(result.offset) +
                             ": the file is damaged: " + result.description());
  }
  PrefixRemover remover;
  document.traverse(remover);
  return document.document_element();
}

void read_numbers(pugi::xml_node element, const char* attribute, std::span<double> numbers) {
  std::string_view text = element.attribute(attribute).value();
  for (double& number : numbers) {
    const std::optional<double> parsed = parse_number<double>(take_word(text));
    if (!parsed) refuse_attribute(element, attribute);
    number = *parsed;
  }
  if (!take_word(text).empty()) refuse_attribute(element, attribute);
}

uint32_t read_index(pugi::xml_node element, const char* attribute, size_t limit, uint32_t fallback) {
  const pugi::xml_attribute text = element.attribute(attribute);
  const uint32_t index =
      text.empty() ? fallback : parse_number<uint32_t>(trim(text.value())).value_or(UINT32_MAX);
  if (index >= limit) refuse_attribute(element, attribute);
  return index;
}

}  // namespace glimmer::converters
