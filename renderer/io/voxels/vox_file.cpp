#include "glimmer/io/voxels/vox_file.h"

#include <fmt/format.h>

#include "glimmer/io/text.h"

namespace glimmer::vox {
namespace {

constexpr uint32_t kLongestSide = 1u << 15;

class Dictionary {
 public:
  explicit Dictionary(ByteReader& chunk) : place_(chunk) {
    for (auto count = chunk.read<uint32_t>(); count > 0; --count) {
      const std::string_view key = chunk.read_string();
      values_[key] = chunk.read_string();
    }
  }

  std::string_view text(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view() : found->second;
  }

  float real(std::string_view key, float fallback) const {
    std::string word(trim(text(key)));
    if (word.empty()) return fallback;
    std::ranges::replace(word, ',', '.');  // Some exporters follow their user's locale.
    const std::optional<float> value = parse_number<float>(word);
    if (!value || !is_finite(*value)) refuse(key, "a number");
    return *value;
  }

  [[noreturn]] void refuse(std::string_view key, std::string_view expected) const {
    place_.fail(fmt::format("{} is {}, which is not {}", key, excerpt(text(key)), expected));
  }

 private:
  ByteReader place_;
  std::map<std::string_view, std::string_view> values_;
};

/// Two bits give the column of the first row's one entry, two the second's, and three the rows' signs.
Mat3 to_rotation(const Dictionary& frame) {
  if (frame.text("_r").empty()) return Mat3(1.0f);
  const int bits = parse_number<uint8_t>(frame.text("_r")).value_or(0);
  const glm::ivec3 columns(bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3));
  if (columns.x == 3 || columns.y == 3 || columns.x == columns.y) frame.refuse("_r", "a rotation");
  Mat3 rotation(0.0f);
  for (int row = 0; row < 3; ++row) rotation[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1.0f : 1.0f;
  return rotation;
}

Vec3 to_translation(const Dictionary& frame) {
  Vec3 translation(0.0f);
  std::string_view words = frame.text("_t");
  if (words.empty()) return translation;
  for (int axis = 0; axis < 3; ++axis) {
    const std::optional<float> offset = parse_number<float>(take_word(words));
    if (!offset || !is_finite(*offset)) frame.refuse("_t", "three numbers");
    translation[axis] = *offset;
  }
  return translation;
}

class ChunkParser {
 public:
  explicit ChunkParser(Import& import) : import_(import) {}

  /// The rest are the editor's own state. IMAP is among them: it only orders the palette on the screen.
  void parse(std::string_view id, ByteReader chunk) {
    if (id == "SIZE") parse_size(chunk);
    if (id == "XYZI") parse_voxels(chunk);
    if (id == "RGBA") parse_colors(chunk);
    if (id == "MATL") parse_material(chunk);
    if (id == "MATT") parse_old_material(chunk);
    if (id == "LAYR") parse_layer(chunk);
    if (id == "nTRN") parse_transform(chunk);
    if (id == "nGRP") parse_group(chunk);
    if (id == "nSHP") parse_shape(chunk);
  }

  File finish(const ByteReader& end) && {
    if (file_.models.empty()) end.fail("the file has no model");
    if (!file_.graph.empty() && !file_.graph.contains(0)) end.fail("the scene has no root, which is node 0");
    for (const auto& [id, node] : file_.graph) {
      if (node.model != kNone && node.model >= file_.models.size())
        node.place.fail(
            fmt::format("node {} uses model {}, and there are {}", id, node.model, file_.models.size()));
      for (const int32_t child : node.children) {
        if (!file_.graph.contains(child))
          node.place.fail(fmt::format("node {} has node {} as a child, which does not exist", id, child));
      }
    }
    return std::move(file_);
  }

 private:
  void parse_size(ByteReader& chunk) {
    size_ = chunk.read<UVec3>();
    if (any(greaterThan(*size_, UVec3(kLongestSide))))
      chunk.fail(fmt::format("a model's size is negative, or over the limit of {}", kLongestSide));
  }

  void parse_voxels(ByteReader& chunk) {
    if (!size_) chunk.fail("a model's voxels come without its size");
    file_.models.push_back({*size_, chunk.take(uint64_t{4} * chunk.read<uint32_t>())});
    size_.reset();
  }

  void parse_colors(ByteReader& chunk) {
    for (size_t index = 1; index < file_.palette.size(); ++index) {
      file_.palette[index].color = chunk.read<Rgba8>();
      file_.palette[index].color.a = UINT8_MAX;  // MagicaVoxel takes no notice of it.
    }
  }

  /// Some versions count the unused entry as 0, and others as 256.
  Entry& read_entry(ByteReader& chunk) {
    const auto index = chunk.read<int32_t>();
    if (index < 0 || index > 256) chunk.fail(fmt::format("there is a material for colour {}, of 256", index));
    return file_.palette[index % 256];
  }

  MaterialType to_material_type(std::string_view type) {
    constexpr std::array<std::string_view, 6> kTypes{"_diffuse", "_metal", "_glass",
                                                     "_emit",    "_blend", "_media"};
    const auto* const found = std::ranges::find(kTypes, type);
    if (found != kTypes.end()) return static_cast<MaterialType>(found - kTypes.begin());
    if (!type.empty()) import_.warn("materials of type " + excerpt(type) + " are shown as diffuse");
    return MaterialType::Diffuse;
  }

  /// Before 0.99.5, one weight stood for whichever of metal, transparency and emission the type has.
  void parse_material(ByteReader& chunk) {
    Entry& entry = read_entry(chunk);
    const Dictionary settings(chunk);
    const float weight = settings.real("_weight", 0.0f);
    entry.material_type = to_material_type(settings.text("_type"));
    entry.metallic = settings.real("_plastic", 0.0f) > 0.0f ? 0.0f : settings.real("_metal", weight);
    entry.transparency = settings.real("_trans", settings.real("_alpha", weight));
    entry.emission = settings.real("_emit", weight);
    entry.power = settings.real("_flux", 0.0f);
    entry.roughness = settings.real("_rough", entry.roughness);
    entry.ior = settings.real("_ri", 1.0f + settings.real("_ior", entry.ior - 1.0f));
    entry.density = settings.real("_d", entry.density);
    entry.phase = settings.real("_g", 0.0f);
  }

  void parse_old_material(ByteReader& chunk) {
    Entry& entry = read_entry(chunk);
    const auto type = chunk.read<uint32_t>();
    if (type > 3) chunk.fail(fmt::format("a material has type {}, and the last is 3", type));
    entry.material_type = static_cast<MaterialType>(type);
    entry.metallic = entry.transparency = entry.emission = chunk.read<float>();
    const auto present = chunk.read<uint32_t>();
    const auto property = [&](uint32_t bit, float fallback) {
      return (present >> bit & 1) != 0 ? chunk.read<float>() : fallback;
    };
    if (property(0, 0.0f) > 0.0f) entry.metallic = 0.0f;  // Plastic.
    entry.roughness = property(1, entry.roughness);
    property(2, 0.0f);  // Specular.
    entry.ior = 1.0f + property(3, entry.ior - 1.0f);
    property(4, 0.0f);  // Attenuation.
    entry.power = 4.0f * property(5, 0.0f);
  }

  void parse_layer(ByteReader& chunk) {
    const auto id = chunk.read<int32_t>();
    if (Dictionary(chunk).text("_hidden") == "1") file_.hidden_layers.insert(id);
  }

  GraphNode& add_node(ByteReader& chunk) {
    const auto [entry, is_new] = file_.graph.try_emplace(chunk.after(0).read<int32_t>(), GraphNode{chunk});
    if (!is_new) chunk.fail(fmt::format("there are two nodes with the id {}", entry->first));
    chunk.take(sizeof(int32_t));
    const Dictionary attributes(chunk);
    entry->second.name = attributes.text("_name");
    entry->second.hidden = attributes.text("_hidden") == "1";
    return entry->second;
  }

  bool has_frames(ByteReader& chunk) {
    const auto count = chunk.read<uint32_t>();
    if (count > 1) import_.warn("only the first frame of the animation is shown");
    return count > 0;
  }

  void parse_transform(ByteReader& chunk) {
    GraphNode& node = add_node(chunk);
    node.is_transform = true;
    node.children = {chunk.read<int32_t>()};
    chunk.take(sizeof(int32_t));  // Reserved.
    node.layer = chunk.read<int32_t>();
    if (!has_frames(chunk)) return;
    const Dictionary frame(chunk);
    node.transform = {to_rotation(frame), to_translation(frame)};
  }

  void parse_group(ByteReader& chunk) {
    GraphNode& node = add_node(chunk);
    for (auto count = chunk.read<uint32_t>(); count > 0; --count)
      node.children.push_back(chunk.read<int32_t>());
  }

  void parse_shape(ByteReader& chunk) {
    GraphNode& node = add_node(chunk);
    if (has_frames(chunk)) node.model = min(chunk.read<uint32_t>(), kNone - 1);
  }

  Import& import_;
  File file_;
  std::optional<UVec3> size_;
};

}  // namespace

File parse_file(std::string_view bytes, Import& import) {
  ByteReader reader(bytes, import.path());
  if (!bytes.starts_with("VOX ")) reader.fail("this is not a MagicaVoxel file");
  reader.take(8);  // The signature and the version. Every version is made of the same chunks.
  if (reader.take(4) != "MAIN") reader.fail("the first chunk is not MAIN");
  const auto main_sizes = reader.read<glm::uvec2>();  // Of its content and of its children.
  ByteReader chunks = reader.after(main_sizes.x).take_part(main_sizes.y);

  ChunkParser parser(import);
  while (!chunks.rest().empty()) {
    const std::string_view id = chunks.take(4);
    const auto sizes = chunks.read<glm::uvec2>();
    parser.parse(id, chunks.take_part(sizes.x));
    chunks.take(sizes.y);
  }
  return std::move(parser).finish(chunks);
}

}  // namespace glimmer::vox
