#include "glimmer/io/text.h"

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
      while (!trim(rest_).empty() && !takes("endsolid")) take_facet(solids.back().mesh);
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

  float take_number() {
    const std::string_view word = take_word(rest_);
    const std::optional<double> number = parse_number<double>(word);
    if (!number) fail("a number", word);
    return static_cast<float>(*number);
  }

  void take_facet(Mesh& mesh) {
    expect("facet");
    // The normal may be missing, or be such as "-1.#IND".
    for (int word = 0; !takes("outer"); ++word) {
      const std::string_view skipped = take_word(rest_);
      if (word == 4) fail("'outer loop'", skipped);
    }
    expect("loop");
    corners_.clear();
    while (corners_.size() < 3 || !takes("endloop")) {
      expect("vertex");
      corners_.push_back(static_cast<uint32_t>(mesh.positions.size()));
      Vec3& position = mesh.positions.emplace_back();
      for (int axis = 0; axis < 3; ++axis) position[axis] = take_number();
    }
    expect("endfacet");
    append_polygon(corners_, mesh.positions, mesh.triangles);
  }

  std::string_view text_;
  std::string_view rest_;
  Import& import_;
  std::vector<uint32_t> corners_;
  bool last_word_ends_facet_ = false;
};

}  // namespace

std::vector<Solid> parse_text(std::string_view text, Import& import) { return Parser(text, import).parse(); }

}  // namespace glimmer::stl
