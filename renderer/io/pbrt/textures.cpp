// Texture statements. The fallback values are pbrt's defaults.
#include "glimmer/io/pbrt/textures.h"

#include "glimmer/io/paths.h"
#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/spectra.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

bool is_scalar(const Statement& texture) { return texture.arguments.strings[1] == "float"; }
const std::string& kind_of(const Statement& texture) { return texture.arguments.strings[2]; }

std::vector<ImageSource> image_sources(const Description& description) {
  std::vector<ImageSource> sources;
  const auto add = [&](const Statement& statement, std::string_view name, bool is_color) {
    if (statement.find("string", name))
      sources.push_back({.reference = statement.text("string", name), .content = content_of(is_color)});
  };
  for (const Statement& texture : description.textures) {
    if (kind_of(texture) == "imagemap") add(texture, "filename", !is_scalar(texture));
  }
  for (const Statement& material : description.materials) add(material, "normalmap", false);
  for (const Statement& light : description.area_lights) add(light, "filename", true);
  return sources;
}

UvMapping to_mapping(const Statement& texture, Import& import) {
  const std::string kind = texture.text("string", "mapping", "uv");
  if (kind != "uv") report_substitute(texture, kind + " mapping", "replaced by the shape's uv", import);
  return {{texture.real("uscale", 1.0f), texture.real("vscale", 1.0f)},
          {texture.real("udelta", 0.0f), texture.real("vdelta", 0.0f)}};
}

Sampling to_sampling(const Statement& texture, bool srgb, Import& import) {
  texture.ignore({"maxanisotropy"});
  const std::string wrap_name = texture.text("string", "wrap", "repeat");
  if (wrap_name != "repeat" && wrap_name != "clamp")
    report_substitute(texture, "wrap " + wrap_name, "clamped", import);
  const Wrap wrap = wrap_name == "repeat" ? Wrap::Repeat : Wrap::Clamp;
  return {
      .srgb = srgb, .bilinear = texture.text("string", "filter") != "point", .wrap_u = wrap, .wrap_v = wrap};
}

/// The exponent that decodes an 8-bit image, or nothing for sRGB.
std::optional<float> to_gamma(const Statement& texture) {
  const std::string encoding = texture.text("string", "encoding", "sRGB");
  if (encoding == "sRGB") return std::nullopt;
  if (encoding == "linear") return 1.0f;
  std::string_view words = encoding;
  const std::optional<float> gamma =
      take_word(words) == "gamma" ? parse_number<float>(trim(words)) : std::nullopt;
  if (!gamma || !(*gamma > 0.0f))
    texture.fail(excerpt(encoding) + " is not sRGB, linear, or gamma and a number");
  return gamma;
}

/// pbrt takes an image's alpha or, if that is opaque everywhere, the mean of its colour's channels.
Pattern scalar_pattern(const AnyImage& image, const std::string& file, const Sampling& sampling,
                       const UvMapping& mapping) {
  const uint8_t channel = mask_channel(image);
  const Pattern colors = image_pattern(image, file, sampling, mapping);
  const Vec3 mean = mean_value(colors);
  if (channel == 3 || mean == Vec3(mean.x)) return image_pattern(image, file, sampling, mapping, channel);
  return derive("grey", [](const Operands& x) { return Vec3(average(x[0])); }, {colors});
}

}  // namespace

Textures::Textures(const Description& description, Import& import)
    : import_(import), images_(image_sources(description), import) {
  for (const Statement& texture : description.textures) {
    try {
      const std::optional<Pattern> converted = convert(texture);
      if (converted) report_unread(texture, import);
      patterns_[{texture.subject(), is_scalar(texture)}] = converted;
    } catch (const std::length_error& error) {
      texture.fail(error.what());
    }
  }
}

Pattern Textures::color(const Statement& statement, std::string_view name, Vec3 fallback) const {
  return input(statement, name, fallback, false);
}

Pattern Textures::scalar(const Statement& statement, std::string_view name, float fallback) const {
  return input(statement, name, Vec3(fallback), true);
}

Pattern Textures::image(const std::string& file, bool srgb) const {
  const AnyImage* found = images_.image(file);
  return found ? image_pattern(*found, file, {.srgb = srgb}, {}) : Pattern{};
}

Pattern Textures::input(const Statement& statement, std::string_view name, Vec3 fallback,
                        bool is_scalar) const {
  if (statement.find("float", name)) return {Vec3(statement.real(name, 0.0f))};
  if (!statement.find("texture", name))
    return {color_of(statement, name, SpectrumType::Reflectance, fallback, import_)};
  const std::string texture = statement.text("texture", name);
  auto found = patterns_.find({texture, is_scalar});
  if (found == patterns_.end()) found = patterns_.find({texture, !is_scalar});
  if (found == patterns_.end()) statement.fail("texture " + excerpt(texture) + " is not defined");
  return found->second.value_or(Pattern{fallback});
}

std::optional<Pattern> Textures::convert(const Statement& texture) const {
  const std::string& kind = kind_of(texture);
  const auto operand = [&](std::string_view name, float fallback) {
    return input(texture, name, Vec3(fallback), is_scalar(texture));
  };
  const auto even_mix = [&](const Pattern& a, const Pattern& b) {
    report_substitute(texture, kind, "replaced by an even mix of its values", import_);
    texture.ignore({"dimension", "dir", "mapping", "uscale", "vscale", "udelta", "vdelta"});
    return blend(a, b, {Vec3(0.5f)});
  };
  if (kind == "imagemap") return convert_image(texture);
  if (kind == "constant") return operand("value", 1.0f);
  if (kind == "scale") return multiply(operand("tex", 1.0f), scalar(texture, "scale", 1.0f));
  if (kind == "mix")
    return blend(operand("tex1", 0.0f), operand("tex2", 1.0f), scalar(texture, "amount", 0.5f));
  if (kind == "checkerboard" && texture.integer("dimension", 2, 2, 3) == 2) {
    return blend(operand("tex1", 1.0f), operand("tex2", 0.0f), checker_pattern(to_mapping(texture, import_)));
  }
  if (kind == "checkerboard") return even_mix(operand("tex1", 1.0f), operand("tex2", 0.0f));
  if (kind == "directionmix") return even_mix(operand("tex1", 0.0f), operand("tex2", 1.0f));
  if (kind == "dots") return even_mix(operand("inside", 1.0f), operand("outside", 0.0f));
  report_substitute(texture, kind, "replaced by the default of the parameter that uses it", import_);
  return std::nullopt;
}

std::optional<Pattern> Textures::convert_image(const Statement& texture) const {
  const std::string file = texture.text("string", "filename");
  if (file.empty()) texture.fail("it needs a \"string filename\"");
  const AnyImage* image = images_.image(file);
  if (!image) return std::nullopt;

  const std::optional<float> gamma = to_gamma(texture);
  const Sampling sampling = to_sampling(texture, !gamma, import_);
  const UvMapping mapping = to_mapping(texture, import_);
  Pattern pattern = is_scalar(texture) ? scalar_pattern(*image, file, sampling, mapping)
                                       : image_pattern(*image, file, sampling, mapping);
  // A PNG that has kept its 16 bits holds floats, to which sampling applies no curve.
  const bool has_bytes = std::holds_alternative<ByteImage>(*image);
  const bool has_words = !has_bytes && lowercase_extension(file) == ".png";
  if (has_words && !gamma && mask_channel(*image) != 3)
    pattern = derive("from sRGB", [](const Operands& x) { return srgb_to_linear(x[0]); }, {pattern});
  if (gamma && *gamma != 1.0f && (has_bytes || has_words)) {
    pattern = derive("decoded", [](const Operands& x) { return pow(x[0], x[1]); }, {pattern, {Vec3(*gamma)}});
  }
  pattern.factor = Vec3(texture.real("scale", 1.0f));
  if (!texture.flag("invert", false)) return pattern;
  return derive("inverted", [](const Operands& x) { return max(1.0f - x[0], Vec3(0.0f)); }, {pattern});
}

}  // namespace glimmer::pbrt
