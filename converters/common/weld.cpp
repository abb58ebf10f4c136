#include "common/weld.h"

#include <stdexcept>

#include <meshoptimizer.h>

namespace glimmer::converters {
namespace {

/// There may be more morph targets than meshoptimizer takes streams, so they are compared by a hash.
std::vector<size_t> hash_displacements(const Primitive& primitive) {
  std::vector<size_t> hashes(primitive.displacements.empty() ? 0 : primitive.mesh.positions.size());
  for (const VertexFrames& target : primitive.displacements) {
    for (size_t vertex = 0; vertex < target.positions.size(); ++vertex) {
      const std::string_view bytes(reinterpret_cast<const char*>(&target.positions[vertex]), sizeof(Vec3));
      hashes[vertex] = 31 * hashes[vertex] + std::hash<std::string_view>()(bytes);
    }
  }
  return hashes;
}

template <class Visit>
void for_each_attribute(Primitive& primitive, const Visit& visit) {
  visit(primitive.mesh.positions);
  visit(primitive.mesh.normals);
  visit(primitive.mesh.colors);
  for (std::vector<Vec2>& uvs : primitive.mesh.uvs) visit(uvs);
  visit(primitive.influences);
}

}  // namespace

void weld(Primitive& primitive) {
  const size_t count = primitive.mesh.positions.size();
  if (std::ranges::any_of(primitive.corners, [&](uint32_t corner) { return corner >= count; }))
    throw std::runtime_error("the file is damaged: a face uses a vertex that does not exist");
  const auto stride_of = [&](const auto& values) { return std::span(values).size_bytes() / count; };
  std::vector<meshopt_Stream> streams;
  const auto compare = [&](const auto& values) {
    if (!values.empty()) streams.push_back({values.data(), stride_of(values), stride_of(values)});
  };
  for_each_attribute(primitive, compare);
  const std::vector<size_t> hashes = hash_displacements(primitive);
  compare(hashes);

  // meshoptimizer wants whole triangles, and a repeated corner changes nothing.
  std::vector<uint32_t> padded = primitive.corners;
  padded.resize((padded.size() + 2) / 3 * 3, padded.back());
  std::vector<uint32_t> places(count);
  const size_t kept = meshopt_generateVertexRemapMulti(places.data(), padded.data(), padded.size(), count,
                                                       streams.data(), streams.size());
  for (uint32_t& corner : primitive.corners) corner = places[corner];
  const auto compact = [&](auto& values) {
    if (values.empty()) return;
    meshopt_remapVertexBuffer(values.data(), values.data(), count, stride_of(values), places.data());
    values.resize(values.size() / count * kept);
  };
  for_each_attribute(primitive, compact);
  for (VertexFrames& target : primitive.displacements) {
    compact(target.positions);
    compact(target.normals);
  }
}

}  // namespace glimmer::converters
