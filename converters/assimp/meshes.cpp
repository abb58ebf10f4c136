#include "assimp/parts.h"
#include "common/protocol.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/import/vertex_colors.h"

namespace glimmer::converters {
namespace {

template <class Value, class Convert>
auto vertex_values(const aiMesh& mesh, const Value* values, Convert convert) {
  std::vector<std::invoke_result_t<Convert, Value>> result(values ? mesh.mNumVertices : 0);
  std::ranges::transform(std::span(values, result.size()), result.begin(), convert);
  return result;
}

std::vector<Vec3> vertex_vectors(const aiMesh& mesh, const aiVector3D* values) {
  return vertex_values(mesh, values, [](aiVector3D value) { return to_vector(value); });
}

/// Beside a colour map, or in sets that are all black, they are masks that a game's shader would have read.
std::vector<Vec4> vertex_colors(const aiMesh& mesh, const aiMaterial& material) {
  if (material.GetTextureCount(aiTextureType_DIFFUSE) > 0) return {};
  std::vector<Vec4> colors = vertex_values(
      mesh, mesh.mColors[0], [](aiColor4D color) { return decode_color({color.r, color.g, color.b}, 1.0f); });
  if (std::ranges::all_of(colors, [](Vec4 color) { return Vec3(color) == Vec3(0.0f); })) colors.clear();
  return colors;
}

std::vector<VertexFrames> morph_displacements(const aiMesh& mesh) {
  const auto difference = [&](const aiVector3D* target, const aiVector3D* base) {
    std::vector<Vec3> values = vertex_vectors(mesh, base ? target : nullptr);
    for (size_t vertex = 0; vertex < values.size(); ++vertex) values[vertex] -= to_vector(base[vertex]);
    return values;
  };
  std::vector<VertexFrames> targets;
  for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    if (target->mNumVertices != mesh.mNumVertices)
      throw std::runtime_error("a morph target does not fit its mesh");
    targets.push_back(
        {difference(target->mVertices, mesh.mVertices), difference(target->mNormals, mesh.mNormals)});
  }
  return targets;
}

/// The joints of all of a node's meshes. The first is the node itself, which holds the vertices that no bone
/// moves.
class Skin {
 public:
  Skin(const Hierarchy& hierarchy, uint32_t node) : hierarchy_(hierarchy) {
    add_joint(node, glm::mat4(1.0f));
  }

  std::vector<Influence> add_bones(const aiMesh& mesh) {
    constexpr size_t kMostInfluences = 8;
    std::vector<std::vector<Influence>> lists(mesh.mNumVertices);
    size_t stride = 4;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const Hierarchy::Entry* entry = hierarchy_.find(bone->mName);
      if (!entry) continue;
      const uint32_t joint = add_joint(entry->node, to_matrix(bone->mOffsetMatrix));
      for (const aiVertexWeight& share : std::span(bone->mWeights, bone->mNumWeights)) {
        if (share.mWeight > 0.0f) lists.at(share.mVertexId).push_back({joint, share.mWeight});
        if (lists.at(share.mVertexId).size() > stride) stride = kMostInfluences;
      }
    }
    std::vector<Influence> influences;
    for (std::vector<Influence>& list : lists) {
      if (list.empty()) list.push_back({0, 1.0f});
      std::ranges::stable_sort(list, std::greater(), &Influence::weight);
      list.resize(stride);
      influences.insert(influences.end(), list.begin(), list.end());
    }
    return influences;
  }

  uint32_t write(GlbWriter& glb) const {
    return glb.add("skins", Json().add("joints", joints_).add("inverseBindMatrices", glb.add_floats(binds_)));
  }

 private:
  uint32_t add_joint(uint32_t node, const glm::mat4& inverse_bind) {
    const auto [entry, is_new] = known_.try_emplace(node, binds_.size());
    if (!is_new && binds_[entry->second] == inverse_bind) return entry->second;
    binds_.push_back(inverse_bind);
    return joints_.push(node);
  }

  const Hierarchy& hierarchy_;
  Json joints_;
  std::vector<glm::mat4> binds_;
  std::map<uint32_t, uint32_t> known_;
};

class MeshAdder {
 public:
  MeshAdder(const ImportedFile& file, const Hierarchy& hierarchy, std::span<const uint32_t> materials,
            GlbWriter& glb)
      : scene_(file.scene()), hierarchy_(hierarchy), materials_(materials), glb_(glb) {
    // FBX's lines are nearly always a rig's handles, and Assimp does not say where they belong.
    drops_lines_ =
        file.is_fbx() && std::ranges::any_of(std::span(scene_.mMeshes, scene_.mNumMeshes), [](auto* mesh) {
          return (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0;
        });
  }

  void add(const Hierarchy::Entry& entry) {
    const std::vector<uint32_t> meshes(entry.source->mMeshes,
                                       entry.source->mMeshes + entry.source->mNumMeshes);
    std::optional<Skin> skin;
    if (std::ranges::any_of(meshes, [&](uint32_t mesh) { return scene_.mMeshes[mesh]->HasBones(); }))
      skin.emplace(hierarchy_, entry.content);
    const auto [shared, is_new] = written_.try_emplace(meshes);
    if (is_new || skin) shared->second = write_mesh(meshes, skin);
    if (shared->second == kNone) return;
    glb_.node(entry.content).add("mesh", shared->second);
    if (skin) glb_.node(entry.content).add("skin", skin->write(glb_));
  }

 private:
  uint32_t write_mesh(std::span<const uint32_t> meshes, std::optional<Skin>& skin) {
    Json primitives;
    Json weights;
    for (const uint32_t index : meshes) {
      report_progress("converting meshes", static_cast<float>(index) / static_cast<float>(scene_.mNumMeshes));
      const aiMesh& mesh = *scene_.mMeshes[index];
      for (size_t target = weights.size(); target < mesh.mNumAnimMeshes; ++target)
        weights.push(rest_weight(mesh, target));
      for (const uint32_t size : {3, 2, 1}) {
        Primitive primitive{.corners = corners_of_faces(mesh, size)};
        if (primitive.corners.empty() || (size < 3 && drops_lines_)) continue;
        using enum gltf::PrimitiveMode;
        primitive.mode = size == 3 ? Triangles : size == 2 ? Lines : Points;
        fill(mesh, primitive);
        if (skin) primitive.influences = skin->add_bones(mesh);
        primitives.push(glb_.write_primitive(std::move(primitive)));
      }
    }
    return primitives.empty() ? kNone : glb_.add_mesh(std::move(primitives), std::move(weights));
  }

  /// Assimp gives 1 to the targets of files that state no weights.
  static float rest_weight(const aiMesh& mesh, size_t target) {
    const float weight = mesh.mAnimMeshes[target]->mWeight;
    return weight < 1.0f ? weight : 0.0f;
  }

  static std::vector<uint32_t> corners_of_faces(const aiMesh& mesh, uint32_t size) {
    std::vector<uint32_t> corners;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices == size) corners.insert(corners.end(), face.mIndices, face.mIndices + size);
    }
    return corners;
  }

  void fill(const aiMesh& mesh, Primitive& primitive) const {
    primitive.material = materials_[mesh.mMaterialIndex];
    primitive.mesh = {.positions = vertex_vectors(mesh, mesh.mVertices),
                      .normals = vertex_vectors(mesh, mesh.mNormals),
                      .colors = vertex_colors(mesh, *scene_.mMaterials[mesh.mMaterialIndex])};
    for (uint32_t set = 0; set < kUvSetCount; ++set) {
      primitive.mesh.uvs[set] =
          vertex_values(mesh, mesh.mTextureCoords[set], [](aiVector3D uv) { return flip_v({uv.x, uv.y}); });
    }
    primitive.displacements = morph_displacements(mesh);
  }

  const aiScene& scene_;
  const Hierarchy& hierarchy_;
  std::span<const uint32_t> materials_;
  GlbWriter& glb_;
  bool drops_lines_;
  std::map<std::vector<uint32_t>, uint32_t> written_;
};

}  // namespace

void add_meshes(const ImportedFile& file, const Hierarchy& hierarchy, std::span<const uint32_t> materials,
                GlbWriter& glb) {
  MeshAdder adder(file, hierarchy, materials, glb);
  for (const Hierarchy::Entry& entry : hierarchy.entries()) {
    if (entry.source->mNumMeshes > 0) adder.add(entry);
  }
}

}  // namespace glimmer::converters
