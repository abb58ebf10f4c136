#include "glimmer/io/pbrt/textures.h"

#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

bool is_scalar(const Statement& texture) { return texture.arguments.strings[1] == "float"; }
const std::string& kind_of(const Statement& texture) { return texture.arguments.strings[2]; }

std::vector<ImageSource> image_sources(const Description& description) {
  std::vector<ImageSource> sources;
  for (const Statement& texture : description.textures) {
    if (kind_of(texture) == "imagemap") sources.push_back({texture.text("string", "filename")});
  }
  return sources;
}

Sampling to_sampling(const Statement& texture, Import& import) {
  texture.disregard({"maxanisotropy"});
  const std::string wrap_name = texture.text("string", "wrap", "repeat");
  if (wrap_name != "repeat" && wrap_name != "clamp")
    report_substitute(texture, "wrap " + wrap_name, "clamped", import);
  const std::string encoding = texture.text("string", "encoding", "sRGB");
  if (encoding != "sRGB" && encoding != "linear")
    report_substitute(texture, encoding, "read as sRGB", import);

  const Wrap wrap = wrap_name == "repeat" ? Wrap::Repeat : Wrap::Clamp;
  return {.srgb = encoding != "linear",
          .bilinear = texture.text("string", "filter") != "point",
          .wrap_u = wrap,
          .wrap_v = wrap};
}

}  // namespace

Textures::Textures(const Description& description, Import& import)
    : import_(import), images_(image_sources(description), import) {
  for (const Statement& texture : description.textures) {
    const std::optional<Input> converted = convert(texture);
    if (converted) report_unread(texture, import);
    inputs_[texture.subject()] = converted;
  }
}

Input Textures::input(const Statement& statement, std::string_view name, Vec3 fallback) const {
  if (statement.find("float", name)) return {Vec3(statement.real(name, 0.0f))};
  if (!statement.find("texture", name)) return {statement.color(name, fallback)};
  const std::string texture = statement.text("texture", name);
  const auto found = inputs_.find(texture);
  if (found == inputs_.end()) statement.fail("texture " + excerpt(texture) + " is not defined");
  return found->second.value_or(Input{fallback});
}

std::optional<Input> Textures::convert(const Statement& texture) {
  const std::string& kind = kind_of(texture);
  if (kind == "imagemap") return convert_image(texture);
  if (kind == "constant") return input(texture, "value", Vec3(1.0f));
  if (kind == "scale") {
    const Input base = input(texture, "tex", Vec3(1.0f));
    const Input scale = input(texture, "scale", Vec3(1.0f));
    if (base.is_textured() && scale.is_textured())
      import_.warn("of two multiplied images, only the first is used");
    return Input{base.factor * scale.factor, base.is_textured() ? base.binding : scale.binding};
  }
  report_substitute(texture, kind, "replaced by the default of the parameter that uses it", import_);
  return std::nullopt;
}

std::optional<Input> Textures::convert_image(const Statement& texture) {
  const std::string file = texture.text("string", "filename");
  const AnyImage* image = images_.image(file);
  if (!image) return std::nullopt;
  const Vec2 scale(texture.real("uscale", 1.0f), texture.real("vscale", 1.0f));
  const Vec2 offset(texture.real("udelta", 0.0f), texture.real("vdelta", 0.0f));
  return Input{Vec3(texture.real("scale", 1.0f)),
               {.texture = images_.texture(file, to_sampling(texture, import_)),
                .channel = is_scalar(texture) ? mask_channel(*image) : uint8_t{0},
                .uv_transform = flipped_uv_transform(scale, offset)}};
}

}  // namespace glimmer::pbrt
