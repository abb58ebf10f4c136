#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/scans/point_cloud.h"
#include "glimmer/io/scans/scans.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// Splits at spaces, semicolons and, unless they are decimal marks, commas. Quotes are dropped.
void split_fields(std::string_view line, bool has_decimal_commas, std::vector<std::string_view>& fields) {
  const auto parts = [&](char letter) {
    return is_space(letter) || letter == ';' || letter == '"' || (letter == ',' && !has_decimal_commas);
  };
  fields.clear();
  for (auto first = line.begin(); (first = std::find_if_not(first, line.end(), parts)) != line.end();)
    first += fields.emplace_back(first, std::find_if(first, line.end(), parts)).size();
}

std::optional<double> parse_field(std::string_view field) {
  if (const std::optional<double> number = parse_number<double>(field)) return number;
  std::string with_point(field);
  std::ranges::replace(with_point, ',', '.');
  return parse_number<double>(with_point);
}

/// Rows of equally many numbers. A line with a single number is one of PTS's counts.
class PointTable {
 public:
  PointTable(std::string_view text, const std::filesystem::path& path) : text_(text), path_(path) {
    constexpr size_t kPieceBytes = 1 << 20;
    std::vector<std::string_view> pieces;
    for (std::string_view rest = read_heading(without_byte_order_mark(text)); !rest.empty();) {
      const size_t end = std::min(rest.find('\n', kPieceBytes), rest.size());
      pieces.push_back(rest.substr(0, end));
      rest.remove_prefix(end);
    }
    std::vector<Piece> parsed(pieces.size());
    run_jobs(pieces.size(), [&](size_t index) { parsed[index] = parse(pieces[index]); });
    for (Piece& piece : parsed) {
      const std::vector<double> numbers = std::move(piece.numbers);
      numbers_.insert(numbers_.end(), numbers.begin(), numbers.end());
      promised_ += piece.promised;
    }
    if (promised_ > rows())
      throw FileError(path,
                      fmt::format("the file is truncated: it has {} of its {} points", rows(), promised_));
  }

  size_t rows() const { return numbers_.size() / width_; }
  size_t width() const { return width_; }
  const double* row(size_t index) const { return &numbers_[index * width_]; }
  /// The columns' names in lower case. It is empty unless the line above the points gives them all.
  const std::vector<std::string>& names() const { return names_; }

 private:
  struct Piece {
    std::vector<double> numbers;
    uint64_t promised = 0;
  };

  /// Returns the text from the first point on.
  std::string_view read_heading(std::string_view rest) {
    constexpr int kMostLines = 200;
    std::vector<std::string_view> fields;
    for (int count = 0; count < kMostLines && !rest.empty(); ++count) {
      const std::string_view start = rest;
      const std::string_view line = take_line(rest);
      for (const bool has_decimal_commas : {true, false}) {
        split_fields(line, has_decimal_commas, fields);
        // In "1, 2, 3" the commas part the numbers.
        const auto is_number = [](std::string_view field) {
          return !field.ends_with(',') && parse_field(field);
        };
        if (fields.size() < 3 || !std::ranges::all_of(fields, is_number)) continue;
        has_decimal_commas_ = has_decimal_commas;
        width_ = fields.size();
        if (names_.size() != width_) names_.clear();
        return start;
      }
      if (fields.size() == 1) promised_ = parse_number<uint32_t>(fields[0]).value_or(0);
      if (fields.size() < 3) continue;
      split_fields(line.substr(std::min(line.find_first_not_of("/# "), line.size())), false, fields);
      names_.clear();
      for (const std::string_view field : fields) names_.push_back(ascii_lowercase(std::string(field)));
    }
    throw FileError(path_, "no line starts with the three numbers x, y and z");
  }

  Piece parse(std::string_view rest) const {
    Piece piece;
    std::vector<std::string_view> fields;
    while (!rest.empty()) {
      const std::string_view line = take_line(rest);
      split_fields(line, has_decimal_commas_, fields);
      if (fields.empty() || fields[0].starts_with('#') || fields[0].starts_with("//")) continue;
      if (const auto count = fields.size() == 1 ? parse_number<uint32_t>(fields[0]) : std::nullopt) {
        piece.promised += *count;
        continue;
      }
      if (fields.size() != width_)
        fail(line, fmt::format("it has {} values, and the first point has {}", fields.size(), width_));
      for (const std::string_view field : fields) {
        const std::optional<double> number = parse_field(field);
        if (!number) fail(line, excerpt(field) + " is not a number");
        piece.numbers.push_back(*number);
      }
    }
    return piece;
  }

  [[noreturn]] void fail(std::string_view line, const std::string& cause) const {
    throw FileError(path_, line_of(line, text_), cause);
  }

  std::string_view text_;
  const std::filesystem::path& path_;
  bool has_decimal_commas_ = false;
  size_t width_ = 3;
  std::vector<std::string> names_;
  std::vector<double> numbers_;
  uint64_t promised_ = 0;
};

/// Where each thing is in a row. Zero means that there is none, since x is there.
struct PointColumns {
  size_t color = 0;
  size_t intensity = 0;
  size_t category = 0;
};

PointColumns named_columns(std::span<const std::string> names) {
  PointColumns columns;
  for (size_t column = 3; column < names.size(); ++column) {
    const std::string& name = names[column];
    if ((name == "r" || name == "red" || name == "rf") && column + 2 < names.size()) columns.color = column;
    if (name == "i" || name.ends_with("intensity")) columns.intensity = column;
    if (name.find("class") != std::string::npos) columns.category = column;
  }
  return columns;
}

/// Normals are told by their length. Of the rest, PTS has the intensity first, and other files have it last.
PointColumns guessed_columns(const PointTable& table) {
  const auto holds_throughout = [&](size_t first, auto holds) {
    if (first + 3 > table.width()) return false;
    for (size_t index = 0; index < table.rows(); index += table.rows() / 1000 | 1) {
      if (const double* row = table.row(index) + first; !holds(DVec3(row[0], row[1], row[2]))) return false;
    }
    return true;
  };
  const auto is_normal = [](DVec3 v) { return std::abs(glm::length(v) - 1.0) < 0.01; };
  const auto is_bytes = [](DVec3 v) { return v == glm::clamp(glm::round(v), 0.0, 255.0); };
  size_t first = 3;
  size_t end = table.width();
  if (holds_throughout(first, is_normal)) {
    first += 3;
  } else if (end >= 7 && holds_throughout(end - 3, is_normal)) {
    end -= 3;
  }
  if (end - first < 3) return {.intensity = end > first ? first : 0};
  if (end - first == 3) return {.color = first};
  if (holds_throughout(first + 1, is_bytes)) return {.color = first + 1, .intensity = first};
  return {.color = first, .intensity = first + 3};
}

}  // namespace

void read_xyz(std::string_view bytes, Import& import) {
  const PointTable table(bytes, import.path());
  const bool is_named = !table.names().empty() && table.names()[0].starts_with('x');
  const PointColumns columns = is_named ? named_columns(table.names()) : guessed_columns(table);
  const auto record = [&](size_t index) {
    const double* const row = table.row(index);
    PointRecord point{{row[0], row[1], row[2]}};
    if (columns.color > 0)
      point.color = DVec3(row[columns.color], row[columns.color + 1], row[columns.color + 2]);
    if (columns.intensity > 0) point.intensity = static_cast<float>(row[columns.intensity]);
    if (columns.category > 0) point.category = to_category(row[columns.category]);
    return point;
  };
  add_point_cloud(table.rows(), record, import);
}

}  // namespace glimmer
