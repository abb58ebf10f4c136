#include "glimmer/io/obj/parser.h"

#include <map>
#include <tuple>

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/obj/scanner.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

/// Follows the statements that name groups and materials, and sorts the faces into parts by them.
class PartBuilder {
 public:
  PartBuilder(Model& model, Import& import)
      : model_(model), import_(import), group_(without_gzip_extension(import.path()).stem()) {}

  void add(const Chunk& chunk) {
    for (const std::string& warning : chunk.warnings) import_.warn(warning);
    std::span<const Corner> corners = chunk.corners;
    std::span<const uint32_t> face_sizes = chunk.face_sizes;
    for (const Run& run : chunk.runs) {
      if (run.keyword.empty()) {
        add_faces(run.kind, corners.first(run.corner_count), face_sizes.first(run.face_count));
      } else {
        execute(run.keyword, run.arguments);
      }
      corners = corners.subspan(run.corner_count);
      face_sizes = face_sizes.subspan(run.face_count);
    }
  }

  /// Scanners write files of vertices alone, but so does a copy that stops half way.
  void show_bare_vertices() {
    if (!model_.parts.empty() || has_free_form_shapes_ || model_.positions.empty()) return;
    import_.warn("there are no faces, so the vertices are shown as points");
    Part& part = current_part(PartKind::Points);
    for (uint32_t index = 0; index < model_.positions.size(); ++index) part.corners.push_back({index});
    part.face_sizes.assign(part.corners.size(), 1);
  }

 private:
  void execute(std::string_view keyword, std::string_view arguments) {
    if (keyword == "o") {
      group_ = object_ = arguments;
    } else if (keyword == "g") {
      group_ = arguments;
    } else if (keyword == "s") {
      const std::string_view group = take_word(arguments);
      smoothing_group_ = group == "on" ? 1 : parse_number<uint32_t>(group).value_or(0);
    } else if (keyword == "usemtl") {
      material_ = arguments;
    } else if (keyword == "mtllib") {
      model_.libraries.emplace_back(arguments);
    } else {
      has_free_form_shapes_ |= keyword == "surf" || keyword == "curv";
      import_.warn(excerpt(keyword) + " statements are ignored");
    }
  }

  void add_faces(PartKind kind, std::span<const Corner> corners, std::span<const uint32_t> face_sizes) {
    const bool is_smoothed = kind == PartKind::FlatFaces && smoothing_group_ != 0;
    Part& part = current_part(is_smoothed ? PartKind::SmoothedFaces : kind);
    part.corners.insert(part.corners.end(), corners.begin(), corners.end());
    part.face_sizes.insert(part.face_sizes.end(), face_sizes.begin(), face_sizes.end());
    if (is_smoothed) part.smoothing_groups.resize(part.face_sizes.size(), smoothing_group_);
  }

  Part& current_part(PartKind kind) {
    const auto [entry, is_new] = parts_.try_emplace({object_, group_, material_, kind}, model_.parts.size());
    if (is_new) model_.parts.push_back({group_, material_, kind});
    return model_.parts[entry->second];
  }

  Model& model_;
  Import& import_;
  std::string object_;
  std::string group_;
  std::string material_;
  uint32_t smoothing_group_ = 0;
  bool has_free_form_shapes_ = false;
  std::map<std::tuple<std::string, std::string, std::string, PartKind>, size_t> parts_;
};

}  // namespace

Model parse_model(std::string_view text, Import& import) {
  Model model;
  PartBuilder builder(model, import);
  for (Chunk& chunk : scan(without_byte_order_mark(text), import.path(), model)) {
    builder.add(chunk);
    chunk = {};
  }
  builder.show_bare_vertices();
  return model;
}

}  // namespace glimmer::obj
