#include <map>

#include "glimmer/io/gltf/animations.h"
#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/gltf/rigs.h"
#include "glimmer/io/import/back_to_back.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/import/point_cloud.h"
#include "glimmer/io/import/tangents.h"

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
  bool has_undeformed_points = false;  ///< A clip would deform points of it, which is not supported.
};

bool has_lines(const JsonView& primitive) {
  return !has_triangles(primitive) && mode_of(primitive) != PrimitiveMode::Points;
}

bool has_only_lines(const Document& document) {
  return std::ranges::all_of(document.root()["meshes"].items(), [](const JsonView& mesh) {
    return std::ranges::all_of(mesh["primitives"].items(), has_lines);
  });
}

/// Lines mostly outline a surface, and are left out. Where there is nothing else, their vertices are shown.
std::vector<JsonView> drawable_primitives(const JsonView& mesh, uint32_t index, bool keep_lines,
                                          Import& import) {
  std::vector<JsonView> primitives;
  for (const JsonView& primitive : mesh["primitives"].items()) {
    if (has_lines(primitive)) {
      import.warn("the lines of " + name_or_place(mesh, "meshes", index) + " are not drawn" +
                  (keep_lines ? ", only their vertices" : "") +
                  "; make tubes of them, as Blender does with a curve's bevel");
      if (!keep_lines) continue;
    }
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
      : document_(document), tree_(tree), import_(import), keep_lines_(has_only_lines(document)) {}

  std::vector<DecodeJob>& jobs() { return jobs_; }

  const Drawable& mesh_of(uint32_t node) {
    const JsonView meshes = document_.root()["meshes"];
    const uint32_t index = tree_.nodes[node].json["mesh"].index_in(meshes);
    const auto [entry, is_new] = meshes_.try_emplace(index);
    Drawable& mesh = entry->second;
    if (is_new) {
      mesh.primitives = drawable_primitives(meshes.item(index), index, keep_lines_, import_);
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
  bool keep_lines_;
  std::map<uint32_t, Drawable> meshes_;
  std::map<std::string, size_t> shapes_;
  std::map<std::pair<size_t, std::string>, size_t> job_indices_;
  std::vector<DecodeJob> jobs_;
};

std::shared_ptr<const Geometry> make_posed_geometry(Mesh mesh, Rig rig, const JsonView& primitive) {
  mesh = bind_mesh(std::move(mesh), rig);
  if (!has_triangles(primitive))
    return std::make_shared<const Geometry>(to_point_spheres(mesh.positions), std::move(mesh.colors));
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
  run_jobs(meshes.size(), [&](size_t index) {
    const Primitive primitive(document, primitives[index]);
    meshes[index] = primitive.to_mesh();
    rigs[index] = read_rig(document, skeleton, primitive, meshes[index], primitives[index]);
    add_missing_tangents(document, primitives[index], meshes[index], rigs[index]);
  });
  separate_back_to_back_faces(meshes);
  job.geometries.resize(meshes.size());
  run_jobs(meshes.size(), [&](size_t index) {
    job.geometries[index] =
        make_posed_geometry(std::move(meshes[index]), std::move(rigs[index]), primitives[index]);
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
    if (job.has_undeformed_points) import.warn("points are not deformed as a clip plays");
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
