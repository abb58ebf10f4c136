// Shapes and object instances as nodes.
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/description.h"
#include "glimmer/io/pbrt/materials.h"
#include "glimmer/io/text.h"

namespace glimmer::pbrt {
namespace {

/// A few lines can ask for any number of triangles, so they are counted before any is made.
void check_subdivision(std::span<const Placed> shapes) {
  constexpr uint32_t kMaxTriangles = 1u << 26;
  double total = 0.0;
  for (const auto& [shape, attributes] : shapes) {
    if (shape.subject() != "loopsubdiv") continue;
    const size_t triangles = std::max<size_t>(shape.numbers("integer", "indices", 3).size() / 3, 1);
    total += static_cast<double>(triangles) * std::pow(4.0, subdivision_levels(shape));
    if (total > kMaxTriangles) {
      shape.fail("subdivision would give the scene more than " + std::to_string(kMaxTriangles) +
                 " triangles");
    }
  }
}

/// Hair and grass come as a statement for each strand, which would be far too many nodes.
bool continues_run(std::span<const Placed> run, const Placed& shape) {
  constexpr size_t kLongestRun = 1 << 14;
  const auto is_strand = [](const Statement& each) {
    return each.subject() == "curve" && !each.has("alpha");
  };
  return is_strand(shape.statement) && is_strand(run[0].statement) && shape.attributes == run[0].attributes &&
         run.size() < kLongestRun;
}

std::vector<Piece> make_pieces(std::span<const Placed> shapes, const Import& import) {
  check_subdivision(shapes);
  std::vector<std::span<const Placed>> runs;
  for (const Placed& shape : shapes) {
    if (runs.empty() || !continues_run(runs.back(), shape)) runs.emplace_back(&shape, 0);
    runs.back() = {runs.back().data(), runs.back().size() + 1};
  }
  std::vector<Piece> pieces(runs.size());
  run_jobs(runs.size(), [&](size_t index) { pieces[index] = to_piece(runs[index], import); });
  return pieces;
}

bool lacks_uv(const Geometry& geometry, const MaterialParameters& material) {
  return geometry.as<Mesh>() && geometry.as<Mesh>()->uvs[0].empty() &&
         material.has_texture(TextureSlot::BaseColor);
}

/// Shapes have no names, so they borrow that of their file or their material.
std::string name_of(const Statement& shape, const Material& material) {
  std::string file = shape.text("string", "filename");
  std::ranges::replace(file, '\\', '/');
  return file.empty() ? material.name : without_gzip_extension(file).stem().string();
}

void add_instances(const Description& description, std::span<const std::vector<Node>> objects,
                   Import& import) {
  for (const auto& [statement, attributes] : description.instances) {
    const auto object = description.objects.find(statement.subject());
    if (object == description.objects.end())
      statement.fail(excerpt(statement.subject()) + " is never defined");
    const uint32_t group = import.add_node(placed_node({.name = statement.subject()}, attributes));
    for (Node part : objects[object->second]) {
      part.parent = group;
      import.add_node(std::move(part));
    }
  }
}

}  // namespace

void add_shapes(const Description& description, Media& media, Import& import) {
  const std::vector<Piece> pieces = make_pieces(description.shapes, import);
  Materials materials(description, pieces, media, import);
  std::vector<std::vector<Node>> objects(description.objects.size());
  for (const Piece& piece : pieces) {
    const auto& [statement, attributes] = piece.shapes[0];
    if (!piece.geometry) {
      report_substitute(statement, statement.subject(), "left out", import);
      continue;
    }
    if (statement.subject() == "curve")
      report_substitute(statement, "curve", "shown as a three-sided tube", import);
    const uint32_t material = materials.of(piece);
    for (const Placed& shape : piece.shapes) report_unread(shape.statement, import);
    const auto add = [&, object = attributes.object](Node node) {
      if (object == kNone) {
        import.add_node(std::move(node));
      } else {
        objects[object].push_back(std::move(node));
      }
    };
    Node node =
        placed_node({.transform = piece.transform, .material = material, .origin = piece.origin}, attributes);
    if (std::optional<Node> fog = media.enclose(piece, node)) add(std::move(*fog));
    if (material == kNone) continue;
    if (lacks_uv(*piece.geometry, import.scene().materials[material].parameters)) {
      import.warn(
          "a textured mesh without uv gets a box projection, where pbrt repeats the texture on each "
          "triangle");
    }
    node.name = name_of(statement, import.scene().materials[material]);
    node.visibility = materials.visibility_of(piece);
    node.geometry = import.scene().geometries.push_back(piece.geometry);
    add(std::move(node));
  }
  add_instances(description, objects, import);
}

}  // namespace glimmer::pbrt
