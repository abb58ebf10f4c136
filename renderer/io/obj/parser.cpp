#include "glimmer/io/obj/parser.h"

#include <map>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/gzip.h"
#include "glimmer/io/import/vertex_colors.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

/// The next word of a statement. A comment ends it, and a backslash only marks that it has another line.
std::string_view take_argument(std::string_view& line) {
  std::string_view word = take_word(line);
  while (word == "\\") word = take_word(line);
  if (word.ends_with('\\')) word.remove_suffix(1);
  return word.starts_with('#') ? word.substr(0, 0) : word;
}

class Parser {
 public:
  Parser(std::string_view text, Import& import)
      : text_(without_byte_order_mark(text)),
        rest_(text_),
        import_(import),
        group_(without_gzip_extension(import.path()).stem()) {}

  Model parse() && {
    while (!rest_.empty()) execute(take_statement());
    if (model_.parts.empty() && !has_free_form_shapes_ && !model_.positions.empty()) {
      // Scanners write such files, but so does a copy that stops half way.
      import_.warn("there are no faces, so the vertices are shown as points");
      for (uint32_t index = 0; index < model_.positions.size(); ++index) add_point(index);
    }
    finish_colors();
    return std::move(model_);
  }

 private:
  using PartKey = std::tuple<std::string, std::string, std::string, PartKind>;

  static constexpr Vec3 kNoColor{-kInfinity, -kInfinity, -kInfinity};

  [[noreturn]] void fail_at(std::string_view word, std::string_view cause) const {
    throw FileError(import_.path(), line_of(word, text_), cause);
  }

  std::string_view take_statement() {
    const std::string_view first = trim(take_line(rest_));
    std::string_view last = first;
    while (last.ends_with('\\') && !first.starts_with('#') && !rest_.empty()) last = trim(take_line(rest_));
    return {first.begin(), last.end()};
  }

  void execute(std::string_view line) {
    const std::string_view keyword = take_argument(line);
    if (keyword == "v") return add_position(line);
    if (keyword == "vt") return add_uv(line);
    if (keyword == "vn") return add_normal(line);
    if (keyword == "f") return add_face(line);
    if (keyword == "p") return add_points(line);
    if (keyword == "s") return set_smoothing_group(take_argument(line));
    if (keyword.empty()) return;

    part_ = kNone;
    if (keyword == "o") {
      group_ = object_ = trim(line);
    } else if (keyword == "g") {
      group_ = trim(line);
    } else if (keyword == "usemtl") {
      material_ = trim(line);
    } else if (keyword == "mtllib") {
      model_.libraries.emplace_back(trim(line));
    } else if (std::ranges::all_of(keyword, [](char letter) { return letter > ' ' && letter <= '~'; })) {
      has_free_form_shapes_ |= keyword == "surf" || keyword == "curv";
      import_.warn(keyword == "l" ? "lines are not drawn" : excerpt(keyword) + " statements are ignored");
    } else {
      fail_at(keyword, "this is not OBJ text in ASCII or UTF-8");
    }
  }

  /// Returns how many numbers there were. Those beyond the array's size are not looked at.
  template <size_t Size>
  size_t read_numbers(std::string_view line, size_t needed, std::array<float, Size>& numbers) const {
    for (size_t count = 0; count < Size; ++count) {
      const std::string_view word = take_argument(line);
      if (word.empty() && count < needed) fail_at(word, fmt::format("expected {} numbers", needed));
      if (word.empty()) return count;
      const std::optional<double> number = parse_number<double>(word);  // Floats reject tiny values.
      if (!number) fail_at(word, excerpt(word) + " is not a number");
      numbers[count] = static_cast<float>(*number);
    }
    return Size;
  }

  void add_position(std::string_view line) {
    std::array<float, 6> numbers{};
    if (read_numbers(line, 3, numbers) == numbers.size()) {
      model_.colors.resize(model_.positions.size(), kNoColor);
      model_.colors.emplace_back(numbers[3], numbers[4], numbers[5]);
    }
    model_.positions.emplace_back(numbers[0], numbers[1], numbers[2]);
  }

  void finish_colors() {
    if (model_.colors.empty()) return;
    model_.colors.resize(model_.positions.size(), kNoColor);
    const float white = white_level(model_.colors);
    for (Vec3& color : model_.colors) color = color == kNoColor ? Vec3(1.0f) : color / white;
  }

  void set_smoothing_group(std::string_view word) {
    smoothing_group_ = word == "on" ? 1 : parse_number<uint32_t>(word).value_or(0);
  }

  void add_uv(std::string_view line) {
    std::array<float, 2> numbers{};
    read_numbers(line, 1, numbers);
    model_.uvs.emplace_back(numbers[0], numbers[1]);
  }

  void add_normal(std::string_view line) {
    std::array<float, 3> numbers{};
    read_numbers(line, 3, numbers);
    model_.normals.emplace_back(numbers[0], numbers[1], numbers[2]);
  }

  /// Takes one field of "position/uv/normal". Indices count from 1, or back from the latest if negative.
  uint32_t take_index(std::string_view& corner, size_t count, std::string_view kind) const {
    const std::string_view field = corner.substr(0, corner.find('/'));
    corner.remove_prefix(std::min(field.size() + 1, corner.size()));
    if (field.empty()) return kNone;
    const int64_t written = parse_number<int64_t>(field).value_or(0);
    const int64_t index = written < 0 ? written + static_cast<int64_t>(count) : written - 1;
    if (index < 0 || std::cmp_greater_equal(index, count)) {
      fail_at(field, fmt::format("the face uses {} {}, and {} come before it", kind, excerpt(field), count));
    }
    return static_cast<uint32_t>(index);
  }

  void add_face(std::string_view line) {
    face_.clear();
    for (std::string_view word = take_argument(line); !word.empty(); word = take_argument(line)) {
      face_.push_back({take_index(word, model_.positions.size(), "vertex"),
                       take_index(word, model_.uvs.size(), "texture coordinate"),
                       take_index(word, model_.normals.size(), "normal")});
      if (face_.back().position == kNone) fail_at(word, "a corner of the face has no vertex");
    }
    if (face_.size() < 3) fail_at(line, "a face needs three corners");
    const PartKind without_normals = smoothing_group_ == 0 ? PartKind::FlatFaces : PartKind::SmoothedFaces;
    const bool has_normals = std::ranges::count(face_, kNone, &Corner::normal) == 0;
    Part& part = current_part(has_normals ? PartKind::FacesWithNormals : without_normals);
    part.corners.insert(part.corners.end(), face_.begin(), face_.end());
    part.face_sizes.push_back(face_.size());
    if (part.kind == PartKind::SmoothedFaces) part.smoothing_groups.push_back(smoothing_group_);
  }

  void add_points(std::string_view line) {
    for (std::string_view word = take_argument(line); !word.empty(); word = take_argument(line)) {
      const uint32_t position = take_index(word, model_.positions.size(), "vertex");
      if (position == kNone) fail_at(word, "a point has no vertex");
      add_point(position);
    }
  }

  void add_point(uint32_t position) {
    Part& part = current_part(PartKind::Points);
    part.corners.push_back({position});
    part.face_sizes.push_back(1);
  }

  Part& current_part(PartKind kind) {
    if (part_ == kNone || model_.parts[part_].kind != kind) {
      const auto [entry, is_new] =
          parts_.try_emplace({object_, group_, material_, kind}, model_.parts.size());
      if (is_new) model_.parts.push_back({group_, material_, kind});
      part_ = entry->second;
    }
    return model_.parts[part_];
  }

  std::string_view text_;
  std::string_view rest_;
  Import& import_;
  Model model_;
  std::string object_;
  std::string group_;
  std::string material_;
  std::map<PartKey, uint32_t> parts_;
  uint32_t part_ = kNone;  ///< Where the last face went, if nothing has changed since.
  uint32_t smoothing_group_ = 0;
  bool has_free_form_shapes_ = false;
  std::vector<Corner> face_;
};

}  // namespace

Model parse_model(std::string_view text, Import& import) { return Parser(text, import).parse(); }

}  // namespace glimmer::obj
