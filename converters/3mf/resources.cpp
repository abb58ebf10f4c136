#include "3mf/resources.h"

#include "common/protocol.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/import/vertex_colors.h"
#include "glimmer/io/text.h"

namespace glimmer::converters {
namespace {

/// From "#RRGGBB" or "#RRGGBBAA". Exporters that have no opacity write 00, so that counts as opaque.
Vec4 read_hex_color(std::string_view text) {
  Vec4 bytes(179.0f, 179.0f, 179.0f, 255.0f);
  for (size_t channel = 0; channel < 4 && 2 * channel + 3 <= text.size(); ++channel) {
    uint8_t byte = 0;
    const std::string_view digits = text.substr(2 * channel + 1, 2);
    std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
    bytes[channel] = byte;
  }
  return {Vec3(decode_color(bytes, 255.0f)), bytes.a == 0.0f ? 1.0f : bytes.a / 255.0f};
}

PropertyGroup read_color_group(pugi::xml_node element, PropertyGroup::Kind kind, const char* attribute) {
  PropertyGroup group{kind};
  for (const pugi::xml_node entry : element.children()) {
    group.values.push_back(read_hex_color(entry.attribute(attribute).value()));
    group.names.emplace_back(entry.attribute("name").value());
  }
  return group;
}

Wrap read_tile_style(std::string_view style) {
  return style == "mirror" ? Wrap::Mirror : style == "clamp" || style == "none" ? Wrap::Clamp : Wrap::Repeat;
}

/// The whole number at this place of a list, counted from 1. It is zero if the list is shorter.
uint32_t number_in_list(std::string_view list, size_t count) {
  std::string_view word;
  for (size_t index = 0; index < count; ++index) word = take_word(list);
  return parse_number<uint32_t>(word).value_or(0);
}

}  // namespace

Resources::Resources(Package& package, const std::string& part) {
  using enum PropertyGroup::Kind;
  for (const pugi::xml_node element : package.xml(part).child("resources").children()) {
    if (element.attribute("id").empty()) continue;
    const uint32_t id = read_index(element, "id", kNone);
    elements_.emplace(id, element);
    const std::string_view kind = element.name();
    if (kind == "basematerials") groups_[id] = read_color_group(element, Materials, "displaycolor");
    if (kind == "colorgroup") groups_[id] = read_color_group(element, Colors, "color");
    if (kind == "texture2dgroup") groups_[id] = read_texture_group(element, package);
    if (kind == "multiproperties") groups_[id] = read_layers(element);
    if (kind == "compositematerials") warn("mixtures of materials are shown in grey");
  }
}

PropertyGroup Resources::read_texture_group(pugi::xml_node element, Package& package) const {
  const pugi::xml_node texture = object(read_index(element, "texid", kNone));
  const std::filesystem::path part = texture.attribute("path").value();
  PropertyGroup group{.kind = PropertyGroup::Kind::Texture,
                      .image = {part.filename(), package.bytes(part),
                                read_tile_style(texture.attribute("tilestyleu").value()),
                                read_tile_style(texture.attribute("tilestylev").value())}};
  for (const pugi::xml_node entry : element.children()) {
    glm::dvec2 uv;
    read_numbers(entry, "u", {&uv.x, 1});
    read_numbers(entry, "v", {&uv.y, 1});
    group.values.emplace_back(flip_v(uv), 0.0f, 0.0f);
  }
  return group;
}

PropertyGroup Resources::read_layers(pugi::xml_node element) const {
  warn("only the top one of layered colours and textures is shown");
  const std::string_view ids = element.attribute("pids").value();
  size_t layers = 0;
  for (std::string_view rest = ids; !take_word(rest).empty();) ++layers;
  const PropertyGroup* top = group(number_in_list(ids, layers));
  if (!top) throw std::runtime_error("the file is damaged: a layer does not exist");
  PropertyGroup result{.kind = top->kind, .image = top->image};
  for (const pugi::xml_node entry : element.children()) {
    const uint32_t index = number_in_list(entry.attribute("pindices").value(), layers);
    if (index >= top->values.size()) throw std::runtime_error("the file is damaged: a layer lacks a value");
    result.values.push_back(top->values[index]);
    if (!top->names.empty()) result.names.push_back(top->names[index]);
  }
  return result;
}

pugi::xml_node Resources::object(uint32_t id) const {
  const auto found = elements_.find(id);
  if (found == elements_.end())
    throw std::runtime_error("the file is damaged: resource " + std::to_string(id) + " does not exist");
  return found->second;
}

const PropertyGroup* Resources::group(uint32_t id) const {
  const auto found = groups_.find(id);
  return found == groups_.end() ? nullptr : &found->second;
}

}  // namespace glimmer::converters
