#include "glimmer/io/ply/scans.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/scans/point_cloud.h"
#include "glimmer/io/scans/splat_cloud.h"

namespace glimmer::ply {
namespace {

/// Some properties that are read together. It is empty unless the element has them all.
template <int Count>
class Columns {
 public:
  Columns(const Element& element, std::initializer_list<Names> components) {
    std::ranges::transform(components, columns_.begin(),
                           [&](Names names) { return find_property(element, names); });
  }

  explicit operator bool() const { return std::ranges::count(columns_, nullptr) == 0; }

  glm::vec<Count, double> operator[](size_t row) const {
    glm::vec<Count, double> values;
    for (int index = 0; index < Count; ++index) values[index] = columns_[index]->at(row);
    return values;
  }

 private:
  std::array<const Property*, Count> columns_{};
};

Columns<3> position_columns(const Element& vertices, const Import& import) {
  const Columns<3> positions(vertices, {{"x"}, {"y"}, {"z"}});
  if (!positions) throw FileError(import.path(), "there are no vertices with x, y and z");
  return positions;
}

/// In sRGB, on the file's own scale, or else from the first coefficient of harmonics.
class VertexColors {
 public:
  explicit VertexColors(const Element& vertices)
      : plain_(vertices,
               {{"red", "diffuse_red", "r"}, {"green", "diffuse_green", "g"}, {"blue", "diffuse_blue", "b"}}),
        harmonic_(vertices, {{"f_dc_0"}, {"f_dc_1"}, {"f_dc_2"}}) {}

  Vec3 of_point(size_t row) const {
    if (plain_) return plain_[row];
    return harmonic_ ? min(0.5f + kConstantHarmonic * Vec3(harmonic_[row]), Vec3(1.0f)) : Vec3(0.0f);
  }

  Vec3 of_splat(size_t row) const {
    if (harmonic_) return 0.5f + kConstantHarmonic * Vec3(harmonic_[row]);
    return plain_ ? Vec3(plain_[row]) / 255.0f : Vec3(0.5f);
  }

 private:
  Columns<3> plain_;
  Columns<3> harmonic_;
};

/// The coefficients after the first: all of red's, then green's, then blue's.
class HigherHarmonics {
 public:
  HigherHarmonics(const Element* element, const Import& import) {
    while (const Property* next =
               element ? find_property(*element, {"f_rest_" + std::to_string(columns_.size())}) : nullptr)
      columns_.push_back(next);
    const auto expected = [this] { return size_t{3} * (harmonic_count(degree_) - 1); };
    while (degree_ < kHighestHarmonicDegree && expected() < columns_.size()) ++degree_;
    if (expected() != columns_.size()) {
      throw FileError(import.path(), "its splats have " + std::to_string(columns_.size()) +
                                         " f_rest properties, and not 0, 9, 24, 45 or 72");
    }
  }

  uint32_t degree() const { return degree_; }

  void read(size_t row, float scale, float bias, SplatRecord& splat) const {
    const size_t count = columns_.size() / 3;
    for (size_t index = 0; index < columns_.size(); ++index)
      splat.harmonics[1 + index % count][static_cast<int>(index / count)] =
          scale * static_cast<float>(columns_[index]->at(row)) + bias;
  }

 private:
  std::vector<const Property*> columns_;
  uint32_t degree_ = 0;
};

Quaternion from_w_first(Vec4 numbers) { return {numbers[1], numbers[2], numbers[3], numbers[0]}; }

void add_points(const Element& vertices, Import& import) {
  const Columns<3> positions = position_columns(vertices, import);
  const VertexColors colors(vertices);
  const Property* intensities = find_property(
      vertices, {"intensity", "Intensity", "scalar_Intensity", "scalar_intensity", "reflectance"});
  const Property* classes =
      find_property(vertices, {"class", "classification", "label", "scalar_Classification"});
  const auto record = [&](size_t row) {
    return PointRecord{positions[row], colors.of_point(row),
                       intensities ? static_cast<float>(intensities->at(row)) : 0.0f,
                       classes ? to_category(classes->at(row)) : 0};
  };
  add_point_cloud(vertices.count, record, import);
}

/// Returns false if they are not splats. Those of 2D Gaussian splatting have no third scale.
bool add_plain_splats(const Element& vertices, Import& import) {
  const Columns<3> widths(vertices, {{"scale_0"}, {"scale_1"}, {"opacity"}});
  const Columns<4> rotations(vertices, {{"rot_0"}, {"rot_1"}, {"rot_2"}, {"rot_3"}});
  if (!widths || !rotations) return false;
  const Property* thicknesses = find_property(vertices, {"scale_2"});
  const Columns<3> positions = position_columns(vertices, import);
  const VertexColors colors(vertices);
  const HigherHarmonics harmonics(&vertices, import);
  const auto record = [&](size_t row) {
    const DVec3 logarithms = widths[row];
    SplatRecord splat{positions[row],
                      Vec3(std::exp(logarithms.x), std::exp(logarithms.y),
                           thicknesses ? std::exp(thicknesses->at(row)) : 0.0),
                      from_w_first(rotations[row]),
                      static_cast<float>(1.0 / (1.0 + std::exp(-logarithms.z)))};
    splat.set_color(colors.of_splat(row));
    harmonics.read(row, 1.0f, 0.0f, splat);
    return splat;
  };
  add_splats(vertices.count, harmonics.degree(), record, import);
  return true;
}

/// Each number runs from 0 to 1. `widths` are in bits, from the word's high end.
Vec4 unpack_word(double word, std::array<int, 4> widths) {
  const auto bits = word >= 0.0 && word <= UINT32_MAX ? static_cast<uint32_t>(word) : 0;
  Vec4 shares(0.0f);
  for (int index = 0, shift = 32; shift > 0; ++index) {
    const uint32_t most = (1u << widths[index]) - 1;
    shares[index] = static_cast<float>(bits >> (shift -= widths[index]) & most) / static_cast<float>(most);
  }
  return shares;
}

/// Returns false if they are not in SuperSplat's form, where each 256 share the ranges of one chunk.
bool add_packed_splats(std::span<const Element> elements, const Element& vertices, Import& import) {
  constexpr size_t kChunk = 256;
  const Columns<4> words(vertices,
                         {{"packed_position"}, {"packed_scale"}, {"packed_rotation"}, {"packed_color"}});
  if (!words) return false;
  const Element none;
  const Element& chunks = find_element(elements, "chunk") ? *find_element(elements, "chunk") : none;
  const auto range = [&](const std::string& prefix, std::string_view letters) {
    const auto end = [&](const std::string& which) {
      return Columns<3>(
          chunks,
          {{which + prefix + letters[0]}, {which + prefix + letters[1]}, {which + prefix + letters[2]}});
    };
    return std::array{end("min_"), end("max_")};
  };
  const std::array ranges{range("", "xyz"), range("scale_", "xyz"), range("", "rgb")};
  const Element* higher = find_element(elements, "sh");
  if (chunks.count * kChunk < vertices.count || !ranges[0][0] || !ranges[0][1] || !ranges[1][0] ||
      !ranges[1][1] || (higher && higher->count != vertices.count))
    throw FileError(import.path(), "its chunks or its harmonics do not fit its packed splats");
  const HigherHarmonics harmonics(higher, import);
  const auto record = [&](size_t row) {
    const auto within = [&](const std::array<Columns<3>, 2>& ends, Vec3 shares) {
      return ends[0] && ends[1] ? glm::mix(ends[0][row / kChunk], ends[1][row / kChunk], DVec3(shares))
                                : DVec3(shares);
    };
    const glm::dvec4 packed = words[row];
    const Vec4 turn = unpack_word(packed[2], {2, 10, 10, 10});
    const Vec4 color = unpack_word(packed[3], {8, 8, 8, 8});
    SplatRecord splat{within(ranges[0], unpack_word(packed[0], {11, 10, 11})),
                      glm::exp(within(ranges[1], unpack_word(packed[1], {11, 10, 11}))),
                      from_w_first(with_largest((Vec3(turn[1], turn[2], turn[3]) - 0.5f) * std::sqrt(2.0f),
                                                std::lround(3.0f * turn[0]))),
                      color.a};
    splat.set_color(within(ranges[2], color));
    harmonics.read(row, 8.0f / 256.0f, 4.0f / 256.0f - 4.0f, splat);
    return splat;
  };
  add_splats(vertices.count, harmonics.degree(), record, import);
  return true;
}

}  // namespace

void add_vertices_as_scan(std::span<const Element> elements, Import& import) {
  const Element* vertices = find_element(elements, "vertex");
  if (!vertices || vertices->count == 0)
    throw FileError(import.path(), "there are no vertices with x, y and z");
  if (add_packed_splats(elements, *vertices, import) || add_plain_splats(*vertices, import))
    return import.suggest_up(UpAxis::NegativeY);
  add_points(*vertices, import);
}

}  // namespace glimmer::ply
