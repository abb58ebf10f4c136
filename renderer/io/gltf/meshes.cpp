#include <map>

#include "glimmer/io/gltf/animations.h"
#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/gltf/rigs.h"
#include "glimmer/io/import/back_to_back.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/import/tangents.h"
#include "glimmer/io/scans/point_cloud.h"

namespace glimmer::gltf {
namespace {

/// A mesh's primitives that can be drawn.
struct Drawable {
  std::vector<JsonView> primitives;
  size_t shape = 0;  ///< The same for meshes that can share their geometry.
};

/// One mesh to decode, in the pose that one node gives it.
struct DecodeJob {
  const Drawable* mesh;
  uint32_t node;
  std::vector<std::shared_ptr<const Geometry>> geometries;
  bool has_undeformed_points = false;  ///< A clip would deform points or lines of it, which is not supported.
};

std::vector<JsonView> drawable_primitives(const JsonView& mesh, Import& import) {
  std::vector<JsonView> primitives;
  for (const JsonView& primitive : mesh["primitives"].items()) {
    if (primitive["attributes"]["POSITION"]) {
      primitives.push_back(primitive);
    } else {
      import.warn("primitives without positions are not drawn");
    }
  }
  return primitives;
}

/// The parser has sorted the members, so their order in the file does not change the text.
std::string comparable_text(const JsonView& value) { return print_json(value.json(), JsonStyle::Compact); }

/// A text that is equal for meshes that have the same geometry.
std::string describe_shape(const Document& document, const JsonView& mesh,
                           std::span<const JsonView> primitives) {
  std::string text = comparable_text(mesh["weights"]);
  for (const JsonView& primitive : primitives) {
    for (const JsonView& part :
         {primitive["attributes"], primitive["indices"], primitive["mode"], primitive["targets"],
          extension_of(primitive, "KHR_draco_mesh_compression")}) {
      text.append(";").append(comparable_text(part));
    }
    if (!primitive["attributes"]["TANGENT"] && primitive["attributes"]["NORMAL"])
      text.append(";").append(std::to_string(tangent_uv_set(document, primitive).value_or(kNone)));
  }
  return text;
}

/// Lists the meshes to decode, so that nodes with the same geometry in the same pose share one job.
class DecodePlan {
 public:
  DecodePlan(const Document& document, const NodeTree& tree, Import& import)
      : document_(document), tree_(tree), import_(import) {}

  std::vector<DecodeJob>& jobs() { return jobs_; }

  const Drawable& mesh_of(uint32_t node) {
    const JsonView meshes = document_.root()["meshes"];
    const uint32_t index = tree_.nodes[node].json["mesh"].index_in(meshes);
    const auto [entry, is_new] = meshes_.try_emplace(index);
    Drawable& mesh = entry->second;
    if (is_new) {
      mesh.primitives = drawable_primitives(meshes.item(index), import_);
      mesh.shape =
          shapes_.try_emplace(describe_shape(document_, meshes.item(index), mesh.primitives), shapes_.size())
              .first->second;
    }
    return mesh;
  }

  /// Returns an index into jobs().
  size_t job_for(uint32_t node) {
    const JsonView& json = tree_.nodes[node].json;
    const Drawable& mesh = mesh_of(node);
    const bool has_own_pose = optional_index(json, "skin") || morphs(tree_.nodes[node].animation);
    const std::string pose = has_own_pose ? std::to_string(node) : comparable_text(json["weights"]);
    const auto [entry, is_new] = job_indices_.try_emplace({mesh.shape, pose}, jobs_.size());
    if (is_new) jobs_.push_back({&mesh, node});
    return entry->second;
  }

 private:
  const Document& document_;
  const NodeTree& tree_;
  Import& import_;
  std::map<uint32_t, Drawable> meshes_;
  std::map<std::string, size_t> shapes_;
  std::map<std::pair<size_t, std::string>, size_t> job_indices_;
  std::vector<DecodeJob> jobs_;
};

/// What the vertices of a primitive without triangles are drawn as.
struct Strokes {
  std::vector<Segment> segments;
  std::vector<float> radii;
};

std::shared_ptr<const Geometry> make_points(Mesh mesh, std::span<const float> radii) {
  if (radii.empty()) return make_point_cloud(mesh.positions, mesh.colors);
  ShapeSet spheres;
  for (size_t point = 0; point < radii.size(); ++point)
    spheres.push_back(make_shape(Sphere{mesh.positions[point], radii[point]}));
  return std::make_shared<const Geometry>(std::move(spheres), std::move(mesh.colors));
}

/// Lines get a width that suits their whole mesh, so that a short one is as thick as a long one.
void widen_lines(const Document& document, std::span<const Mesh> meshes, std::span<Strokes> strokes) {
  constexpr size_t kTubeBytes = 1500;
  if (std::ranges::all_of(strokes, [](const Strokes& any) { return any.segments.empty(); })) return;
  float radius = 0.0f;
  for (const Mesh& mesh : meshes) radius = max(radius, thin_radius(mesh.positions));
  for (size_t index = 0; index < meshes.size(); ++index) {
    document.claim_memory(strokes[index].segments.size(), kTubeBytes);
    if (!strokes[index].segments.empty()) strokes[index].radii.resize(meshes[index].positions.size(), radius);
  }
}

std::shared_ptr<const Geometry> make_posed_geometry(Mesh mesh, Rig rig, const Strokes& strokes,
                                                    const JsonView& primitive) {
  mesh = bind_mesh(std::move(mesh), rig);
  if (mode_of(primitive) == PrimitiveMode::Points) return make_points(std::move(mesh), strokes.radii);
  if (!has_triangles(primitive))
    return std::make_shared<const Geometry>(to_tubes(mesh, strokes.segments, strokes.radii));
  return std::make_shared<const Geometry>(
      std::move(mesh), is_animated(rig) ? std::make_shared<const Rig>(std::move(rig)) : nullptr);
}

void add_missing_tangents(const Document& document, const JsonView& primitive, Mesh& mesh, Rig& rig) {
  const std::optional<uint32_t> uv_set = tangent_uv_set(document, primitive);
  if (!uv_set || !mesh.tangents.empty() || mesh.normals.empty()) return;
  // At worst, each corner becomes a vertex with a tangent and displacements of its own.
  const size_t vertex_size = sizeof(Vec4) + rig.weights.size() * sizeof(Vec3);
  document.claim_memory(std::max(mesh.positions.size(), 3 * mesh.triangles.size()), vertex_size);
  generate_tangents(mesh, *uv_set, &rig);
}

void decode(const Document& document, const NodeTree& tree, DecodeJob& job) {
  const std::vector<JsonView>& primitives = job.mesh->primitives;
  const Rig skeleton = read_skeleton(document, tree, job.node);
  job.has_undeformed_points = is_animated(skeleton) && !std::ranges::all_of(primitives, has_triangles);
  std::vector<Mesh> meshes(primitives.size());
  std::vector<Rig> rigs(primitives.size());
  std::vector<Strokes> strokes(primitives.size());
  run_jobs(meshes.size(), [&](size_t index) {
    const Primitive primitive(document, primitives[index]);
    meshes[index] = primitive.to_mesh();
    strokes[index] = {primitive.segments(), primitive.radii()};
    rigs[index] = read_rig(document, skeleton, primitive, meshes[index], primitives[index]);
    add_missing_tangents(document, primitives[index], meshes[index], rigs[index]);
  });
  separate_back_to_back_faces(meshes);
  widen_lines(document, meshes, strokes);
  job.geometries.resize(meshes.size());
  run_jobs(meshes.size(), [&](size_t index) {
    job.geometries[index] = make_posed_geometry(std::move(meshes[index]), std::move(rigs[index]),
                                                strokes[index], primitives[index]);
  });
}

}  // namespace

std::vector<std::vector<Surface>> add_meshes(const Document& document, const NodeTree& tree,
                                             std::span<const uint32_t> nodes, Import& import) {
  DecodePlan plan(document, tree, import);
  std::vector<std::pair<uint32_t, size_t>> nodes_with_jobs;
  for (const uint32_t node : nodes) {
    if (!optional_index(tree.nodes[node].json, "mesh")) continue;
    document.claim_memory(plan.mesh_of(node).primitives.size(), sizeof(Surface));
    nodes_with_jobs.emplace_back(node, plan.job_for(node));
  }
  std::vector<DecodeJob>& jobs = plan.jobs();
  run_jobs(jobs.size(), [&](size_t index) { decode(document, tree, jobs[index]); });

  std::vector<uint32_t> first_geometries;
  for (const DecodeJob& job : jobs) {
    if (job.has_undeformed_points) import.warn("points and lines are not deformed as a clip plays");
    first_geometries.push_back(import.scene().geometries.size());
    for (const auto& geometry : job.geometries) import.scene().geometries.push_back(geometry);
  }
  std::vector<std::vector<Surface>> surfaces(tree.nodes.size());
  for (const auto& [node, job] : nodes_with_jobs) {
    uint32_t geometry = first_geometries[job];
    for (const JsonView& primitive : plan.mesh_of(node).primitives)
      surfaces[node].push_back({primitive, geometry++});
  }
  return surfaces;
}

}  // namespace glimmer::gltf
