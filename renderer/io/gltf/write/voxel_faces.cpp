#include "glimmer/io/gltf/write/voxel_faces.h"

#include "glimmer/scene/voxel_tree.h"

namespace glimmer::gltf {
namespace {

constexpr size_t kMostVoxelFaces = 4'000'000;

void append_face(const Voxel& voxel, VoxelFace face, Mesh& mesh) {
  const auto edge = [&](uint32_t turn) {
    return with_component(Vec3(0.0f), (face.axis + turn) % 3, static_cast<float>(voxel.side()));
  };
  const Vec3 corner = face.of(voxel.bounds()).lower;
  const Vec3 across = edge(face.is_upper ? 1 : 2);
  const Vec3 along = edge(face.is_upper ? 2 : 1);
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(),
                        {corner, corner + across, corner + across + along, corner + along});
  mesh.triangles.insert(mesh.triangles.end(), {first + UVec3(0, 1, 2), first + UVec3(0, 2, 3)});
  mesh.colors.resize(mesh.positions.size(), Vec4(voxel.linear_color(), 1.0f));
}

}  // namespace

std::optional<Mesh> voxel_faces(const VoxelTree& tree) {
  std::vector<VoxelFace> faces;
  for (uint32_t primitive = 0; primitive < VoxelFace::kCount * tree.voxels().size(); ++primitive) {
    const VoxelFace face = VoxelFace::of_primitive(primitive);
    if (!tree.is_covered(face)) faces.push_back(face);
    if (faces.size() > kMostVoxelFaces) return std::nullopt;
  }
  Mesh mesh;
  for (const VoxelFace face : faces) append_face(tree.voxels()[face.voxel], face, mesh);
  return mesh;
}

}  // namespace glimmer::gltf
