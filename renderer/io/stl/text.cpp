#include "glimmer/io/text.h"

#include <numeric>
#include <utility>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/triangulate.h"
#include "glimmer/io/stl/solids.h"

namespace glimmer::stl {
namespace {

class Parser {
 public:
  Parser(std::string_view text, Import& import)
      : text_(without_byte_order_mark(text)), rest_(trim(text_)), import_(import) {}

  std::vector<Solid> parse() {
    std::vector<Solid> solids;
    while (!trim(rest_).empty()) {
      expect("solid");
      solids.push_back({.name = std::string(trim(take_line(rest_)))});
      while (!trim(rest_).empty() && !takes("endsolid")) take_facet();
      finish(solids.back());
      if (last_word_ends_facet_) import_.warn("there is no 'endsolid', so the file may be cut short");
      take_line(rest_);
    }
    return solids;
  }

 private:
  [[noreturn]] void fail(std::string_view expected, std::string_view found) const {
    throw FileError(import_.path(), line_of(found, text_),
                    std::string("expected ")
                        .append(expected)
                        .append(", and found ")
                        .append(found.empty() ? "the end of the file" : excerpt(found)));
  }

  /// Takes the next word if it is `keyword`, in any letter case.
  bool takes(std::string_view keyword) {
    std::string_view after = rest_;
    if (!equals_in_any_case(take_word(after), keyword)) return false;
    rest_ = after;
    last_word_ends_facet_ = keyword == "endfacet";
    return true;
  }

  void expect(std::string_view keyword) {
    if (!takes(keyword)) fail(excerpt(keyword), take_word(rest_));
  }

  double take_number() {
    const std::string_view word = take_word(rest_);
    const std::optional<double> number = parse_number<double>(word);
    if (!number) fail("a number", word);
    return *number;
  }

  void take_facet() {
    expect("facet");
    // The normal may be missing, or be such as "-1.#IND".
    for (int word = 0; !takes("outer"); ++word) {
      const std::string_view skipped = take_word(rest_);
      if (word == 4) fail("'outer loop'", skipped);
    }
    expect("loop");
    for (uint32_t& size = facet_sizes_.emplace_back(0); size < 3 || !takes("endloop"); ++size) {
      expect("vertex");
      DVec3& position = positions_.emplace_back();
      for (int axis = 0; axis < 3; ++axis) position[axis] = take_number();
    }
    expect("endfacet");
  }

  void finish(Solid& solid) {
    auto [points, origin] = make_relative(std::exchange(positions_, {}));
    solid.origin = origin;
    solid.mesh.positions = std::move(points);
    std::vector<uint32_t> corners;
    for (uint32_t first = 0; const uint32_t size : std::exchange(facet_sizes_, {})) {
      corners.resize(size);
      std::iota(corners.begin(), corners.end(), std::exchange(first, first + size));
      append_polygon(corners, solid.mesh.positions, solid.mesh.triangles);
    }
  }

  std::string_view text_;
  std::string_view rest_;
  Import& import_;
  std::vector<DVec3> positions_;  ///< Of the solid that is being read, as is the next.
  std::vector<uint32_t> facet_sizes_;
  bool last_word_ends_facet_ = false;
};

}  // namespace

std::vector<Solid> parse_text(std::string_view text, Import& import) { return Parser(text, import).parse(); }

}  // namespace glimmer::stl
