#include "glimmer/io/obj/scanner.h"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/import/vertex_colors.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/origin.h"

namespace glimmer::obj {
namespace {

constexpr size_t kChunkSize = 1 << 18;
constexpr Vec3 kNoColor{-kInfinity, -kInfinity, -kInfinity};

/// The next word of a statement. A comment ends it, and a backslash only marks that it has another line.
std::string_view take_argument(std::string_view& line) {
  std::string_view word = take_word(line);
  while (word == "\\") word = take_word(line);
  if (word.ends_with('\\')) word.remove_suffix(1);
  return word.starts_with('#') ? word.substr(0, 0) : word;
}

std::string_view take_statement(std::string_view& text) {
  const std::string_view first = trim(take_line(text));
  std::string_view last = first;
  while (last.ends_with('\\') && !first.starts_with('#') && !text.empty()) last = trim(take_line(text));
  return {first.begin(), last.end()};
}

/// Cuts only after a whole line that has no backslash at its end, where a statement is sure to begin.
std::vector<std::string_view> split(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::string_view rest = text.substr(std::min(kChunkSize, text.size()));
    take_line(rest);
    for (bool continues = true; continues;) continues = trim(take_line(rest)).ends_with('\\');
    pieces.push_back(text.substr(0, text.size() - rest.size()));
    text = rest;
  }
  return pieces;
}

/// How many of each come before some place in the file.
struct Counts {
  size_t positions = 0;
  size_t uvs = 0;
  size_t normals = 0;
};

Counts count_vertices(std::string_view text) {
  Counts counts;
  while (!text.empty()) {
    std::string_view line = take_statement(text);
    const std::string_view keyword = take_argument(line);
    counts.positions += keyword == "v";
    counts.uvs += keyword == "vt";
    counts.normals += keyword == "vn";
  }
  return counts;
}

/// Reads one chunk, and writes its vertices straight to their places in the model.
class Scanner {
 public:
  Scanner(std::string_view file_text, const std::filesystem::path& path, Counts before,
          std::span<DVec3> positions, Model& model)
      : file_text_(file_text),
        path_(path),
        first_position_(before.positions),
        counts_(before),
        positions_(positions),
        model_(model) {}

  Chunk scan(std::string_view text) {
    while (!text.empty()) execute(take_statement(text));
    return std::move(chunk_);
  }

  /// The colours of this chunk's positions, up to the last that has one.
  std::vector<Vec3> take_colors() { return std::move(colors_); }

 private:
  [[noreturn]] void fail_at(std::string_view word, std::string_view cause) const {
    throw FileError(path_, line_of(word, file_text_), cause);
  }

  void warn(std::string_view message) {
    if (std::ranges::count(chunk_.warnings, message) == 0) chunk_.warnings.emplace_back(message);
  }

  void execute(std::string_view line) {
    if (constexpr std::string_view kMark = "#MRGB "; line.starts_with(kMark))
      chunk_.polypaint.push_back({counts_.positions, trim(line.substr(kMark.size()))});
    const std::string_view keyword = take_argument(line);
    if (keyword == "v") return add_position(line);
    if (keyword == "vt") return add_uv(line);
    if (keyword == "vn") return add_normal(line);
    if (keyword == "f") return add_face(line);
    if (keyword == "l") return add_line(line);
    if (keyword == "p") return add_points(line);
    if (!std::ranges::all_of(keyword, [](char letter) { return letter > ' ' && letter <= '~'; })) {
      fail_at(keyword, "this is not OBJ text in ASCII or UTF-8");
    }
    if (!keyword.empty()) chunk_.runs.push_back({keyword, trim(line)});
  }

  /// Returns how many numbers there were. Those beyond the array's size are not looked at.
  template <size_t Size>
  size_t read_numbers(std::string_view line, size_t needed, std::array<double, Size>& numbers) const {
    for (size_t count = 0; count < Size; ++count) {
      const std::string_view word = take_argument(line);
      if (word.empty() && count < needed) fail_at(word, fmt::format("expected {} numbers", needed));
      if (word.empty()) return count;
      std::optional<double> number = parse_number<double>(word);  // Floats reject tiny values.
      if (!number && word.find("1.#") <= 1) number = NAN;         // As older Windows programs print it.
      if (!number) fail_at(word, excerpt(word) + " is not a number");
      numbers[count] = *number;
    }
    return Size;
  }

  void add_position(std::string_view line) {
    std::array<double, 6> numbers{};
    if (read_numbers(line, 3, numbers) == numbers.size()) {
      colors_.resize(counts_.positions - first_position_, kNoColor);
      colors_.emplace_back(numbers[3], numbers[4], numbers[5]);
    }
    positions_[counts_.positions++] = {numbers[0], numbers[1], numbers[2]};
  }

  void add_uv(std::string_view line) {
    std::array<double, 2> numbers{};
    read_numbers(line, 1, numbers);
    model_.uvs[counts_.uvs++] = {numbers[0], numbers[1]};
  }

  void add_normal(std::string_view line) {
    std::array<double, 3> numbers{};
    read_numbers(line, 3, numbers);
    model_.normals[counts_.normals++] = {numbers[0], numbers[1], numbers[2]};
  }

  /// Takes one field of "position/uv/normal".
  static std::string_view take_field(std::string_view& corner) {
    const std::string_view field = corner.substr(0, corner.find('/'));
    corner.remove_prefix(std::min(field.size() + 1, corner.size()));
    return field;
  }

  /// Indices count from 1, or back from the last of the `before` that have come so far. kNone if out of
  /// range.
  static uint32_t to_index(std::string_view field, size_t before, size_t count) {
    const int64_t written = parse_number<int64_t>(field).value_or(0);
    const int64_t index = written < 0 ? written + static_cast<int64_t>(before) : written - 1;
    return index < 0 || std::cmp_greater_equal(index, count) ? kNone : static_cast<uint32_t>(index);
  }

  /// Exporters that are told to leave out UVs or normals do not all take them out of the faces.
  uint32_t to_optional_index(std::string_view field, size_t before, size_t count, std::string_view warning) {
    if (field.empty()) return kNone;
    const uint32_t index = to_index(field, before, count);
    if (index == kNone) warn(warning);
    return index;
  }

  Corner to_corner(std::string_view word) {
    const std::string_view field = take_field(word);
    if (field.empty()) fail_at(word, "a corner of the face has no vertex");
    const uint32_t position = to_index(field, counts_.positions, counts_.positions);
    if (position == kNone)
      fail_at(field, fmt::format("the face uses vertex {}, and {} come before it", excerpt(field),
                                 counts_.positions));
    return {position,
            to_optional_index(take_field(word), counts_.uvs, model_.uvs.size(),
                              "faces name texture coordinates that the file lacks, and do without them"),
            to_optional_index(take_field(word), counts_.normals, model_.normals.size(),
                              "faces name normals that the file lacks, and do without them")};
  }

  void add_face(std::string_view line) {
    uint32_t size = 0;
    bool has_normals = true;
    for (std::string_view word = take_argument(line); !word.empty(); word = take_argument(line), ++size) {
      has_normals &= chunk_.corners.emplace_back(to_corner(word)).normal != kNone;
    }
    if (size >= 3) return end_face(has_normals ? PartKind::FacesWithNormals : PartKind::FlatFaces, size);
    // At the very end of the file, a short face means that the file is truncated.
    if (line.data() + line.size() == file_text_.data() + file_text_.size())
      fail_at(line, "a face needs three corners");
    chunk_.corners.resize(chunk_.corners.size() - size);
    warn("faces with fewer than three corners are left out");
  }

  void add_line(std::string_view line) {
    std::optional<Corner> last;
    for (std::string_view word = take_argument(line); !word.empty(); word = take_argument(line)) {
      const Corner next{to_corner(word).position};
      if (last) {
        chunk_.corners.insert(chunk_.corners.end(), {*last, next});
        end_face(PartKind::Lines, 2);
      }
      last = next;
    }
  }

  void add_points(std::string_view line) {
    for (std::string_view word = take_argument(line); !word.empty(); word = take_argument(line)) {
      chunk_.corners.push_back({to_corner(word).position});
      end_face(PartKind::Points, 1);
    }
  }

  void end_face(PartKind kind, uint32_t size) {
    std::vector<Run>& runs = chunk_.runs;
    if (runs.empty() || !runs.back().keyword.empty() || runs.back().kind != kind)
      runs.push_back({.kind = kind});
    ++runs.back().face_count;
    runs.back().corner_count += size;
    chunk_.face_sizes.push_back(size);
  }

  std::string_view file_text_;
  const std::filesystem::path& path_;
  size_t first_position_;
  Counts counts_;
  std::span<DVec3> positions_;
  Model& model_;
  Chunk chunk_;
  std::vector<Vec3> colors_;
};

/// A vertex without a colour, in a file that has some, is white.
void join_colors(std::span<const std::vector<Vec3>> colors, std::span<const Counts> starts, Model& model) {
  for (size_t index = 0; index < colors.size(); ++index) {
    if (colors[index].empty()) continue;
    model.colors.resize(model.positions.size(), kNoColor);
    std::ranges::copy(colors[index], &model.colors[starts[index].positions]);
  }
  const float white = white_level(model.colors);
  for (Vec3& color : model.colors) color = color == kNoColor ? Vec3(1.0f) : color / white;
}

void append_polypaint(std::string_view digits, std::vector<Vec3>& colors) {
  constexpr size_t kDigits = 8;
  for (; digits.size() >= kDigits; digits.remove_prefix(kDigits)) {
    uint32_t mrgb = UINT32_MAX;  // A damaged entry stays white.
    const std::string_view entry = digits.substr(0, kDigits);
    std::from_chars(entry.data(), entry.data() + entry.size(), mrgb, 16);
    colors.push_back(Vec3((mrgb >> 16) & 255, (mrgb >> 8) & 255, mrgb & 255) / 255.0f);
  }
}

/// The lines with no vertex between them are one block, which ends with the vertex before it.
void apply_polypaint(std::span<const Chunk> chunks, Model& model) {
  std::map<size_t, std::vector<Vec3>> blocks;
  for (const Chunk& chunk : chunks) {
    for (const Polypaint& line : chunk.polypaint) append_polypaint(line.digits, blocks[line.vertices_before]);
  }
  for (const auto& [end, colors] : blocks) {
    if (colors.empty()) continue;
    model.colors.resize(model.positions.size(), Vec3(1.0f));
    const size_t first = end - std::min(end, colors.size());
    std::copy_n(colors.begin(), std::min(colors.size(), model.colors.size() - first),
                model.colors.data() + first);
  }
}

}  // namespace

std::vector<Chunk> scan(std::string_view text, const std::filesystem::path& path, Model& model) {
  // An index can be checked, or counted backward, only by knowing how many vertices come before it.
  const std::vector<std::string_view> pieces = split(text);
  std::vector<Counts> starts(pieces.size());
  run_jobs(pieces.size(), [&](size_t index) { starts[index] = count_vertices(pieces[index]); });
  Counts total;
  for (Counts& start : starts) {
    start = std::exchange(
        total, {total.positions + start.positions, total.uvs + start.uvs, total.normals + start.normals});
  }
  std::vector<DVec3> positions(total.positions);
  model.uvs.resize(total.uvs);
  model.normals.resize(total.normals);

  std::vector<Chunk> chunks(pieces.size());
  std::vector<std::vector<Vec3>> colors(pieces.size());
  run_jobs(pieces.size(), [&](size_t index) {
    Scanner scanner(text, path, starts[index], positions, model);
    chunks[index] = scanner.scan(pieces[index]);
    colors[index] = scanner.take_colors();
  });
  RelativePoints relative = make_relative(positions);
  model.origin = relative.origin;
  model.positions = std::move(relative.points);
  join_colors(colors, starts, model);
  apply_polypaint(chunks, model);
  return chunks;
}

}  // namespace glimmer::obj
