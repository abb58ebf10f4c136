// What Python would be too slow for, or has no library for. native.py calls it.
#include <memory>
#include <numeric>
#include <span>

#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

#include "glimmer/io/import/triangulate.h"

namespace glimmer::converters {
namespace {

namespace far = OpenSubdiv::Far;
namespace sdc = OpenSubdiv::Sdc;

template <class Value>
struct Array {
  const Value* data;
  int count;
};

/// A control mesh. Its enumerations have OpenSubdiv's numbers.
struct Cage {
  int scheme, boundary_rule, face_varying_rule, triangle_rule, levels, point_count;
  Array<int> face_sizes, corners, crease_ends;
  Array<float> crease_sharpness;
  Array<int> sharp_points;
  Array<float> point_sharpness;
};

/// Takes a copy of one array of the result.
using Receiver = void (*)(const void* data, size_t bytes);

template <class Value>
void hand_over(const std::vector<Value>& values, Receiver receive) {
  receive(values.data(), values.size() * sizeof(Value));
}

/// Four of the numbers that each vertex has, in the form that OpenSubdiv interpolates.
struct Lanes {
  Vec4 value;

  // NOLINTBEGIN(readability-identifier-naming)
  void Clear() { value = Vec4(0.0f); }
  void AddWithWeight(const Lanes& other, float weight) { value += weight * other.value; }
  // NOLINTEND(readability-identifier-naming)
};

/// `value_indices` has one for each corner if the values are face-varying, and is otherwise null.
std::unique_ptr<far::TopologyRefiner> refine(const Cage& cage, const int* value_indices, int value_count) {
  far::TopologyDescriptor::FVarChannel channel;
  channel.numValues = value_count;
  channel.valueIndices = value_indices;
  far::TopologyDescriptor mesh;
  mesh.numVertices = cage.point_count;
  mesh.numFaces = cage.face_sizes.count;
  mesh.numVertsPerFace = cage.face_sizes.data;
  mesh.vertIndicesPerFace = cage.corners.data;
  mesh.numCreases = cage.crease_sharpness.count;
  mesh.creaseVertexIndexPairs = cage.crease_ends.data;
  mesh.creaseWeights = cage.crease_sharpness.data;
  mesh.numCorners = cage.sharp_points.count;
  mesh.cornerVertexIndices = cage.sharp_points.data;
  mesh.cornerWeights = cage.point_sharpness.data;
  mesh.numFVarChannels = value_indices ? 1 : 0;
  mesh.fvarChannels = &channel;

  sdc::Options rules;
  rules.SetVtxBoundaryInterpolation(static_cast<sdc::Options::VtxBoundaryInterpolation>(cage.boundary_rule));
  rules.SetFVarLinearInterpolation(
      static_cast<sdc::Options::FVarLinearInterpolation>(cage.face_varying_rule));
  rules.SetTriangleSubdivision(static_cast<sdc::Options::TriangleSubdivision>(cage.triangle_rule));
  using Factory = far::TopologyRefinerFactory<far::TopologyDescriptor>;
  std::unique_ptr<far::TopologyRefiner> refiner(
      Factory::Create(mesh, Factory::Options(static_cast<sdc::SchemeType>(cage.scheme), rules)));
  far::TopologyRefiner::UniformOptions options(cage.levels);
  options.fullTopologyInLastLevel = true;  // The limit surface needs it.
  if (refiner) refiner->RefineUniform(options);
  return refiner;
}

/// The values on the limit surface, at the vertices of the last level.
std::vector<Lanes> limit_of(const far::TopologyRefiner& refiner, std::vector<Lanes> values) {
  const far::PrimvarRefiner interpolator(refiner);
  const bool is_face_varying = refiner.GetNumFVarChannels() > 0;
  for (int level = 1; level <= refiner.GetMaxLevel(); ++level) {
    const far::TopologyLevel& mesh = refiner.GetLevel(level);
    std::vector<Lanes> finer(is_face_varying ? mesh.GetNumFVarValues() : mesh.GetNumVertices());
    is_face_varying ? interpolator.InterpolateFaceVarying(level, values, finer)
                    : interpolator.Interpolate(level, values, finer);
    values = std::move(finer);
  }
  std::vector<Lanes> limit(values.size());
  Lanes* const target = limit.data();
  is_face_varying ? interpolator.LimitFaceVarying(values.data(), target) : interpolator.Limit(values, target);
  return limit;
}

/// For each corner, one corner that stands for all those that share its normal: the ones around the same
/// vertex with no sharp edge between them.
std::vector<int> smooth_groups(const far::TopologyLevel& mesh) {
  const int face_size = mesh.GetFaceVertices(0).size();
  std::vector<int> groups(mesh.GetNumFaceVertices());
  std::iota(groups.begin(), groups.end(), 0);
  const auto root_of = [&](int corner) {
    while (groups[corner] != corner) corner = groups[corner] = groups[groups[corner]];
    return corner;
  };
  for (int edge = 0; edge < mesh.GetNumEdges(); ++edge) {
    const far::ConstIndexArray faces = mesh.GetEdgeFaces(edge);
    if (faces.size() != 2 || mesh.GetEdgeSharpness(edge) > 0.0f) continue;
    for (const int vertex : mesh.GetEdgeVertices(edge)) {
      const auto corner_in = [&](int face) {
        return face * face_size + mesh.GetFaceVertices(face).FindIndex(vertex);
      };
      const int joined = root_of(corner_in(faces[1]));
      groups[root_of(corner_in(faces[0]))] = joined;
    }
  }
  for (size_t corner = 0; corner < groups.size(); ++corner) groups[corner] = root_of(corner);
  return groups;
}

void hand_over_faces(const far::TopologyRefiner& refiner, Receiver receive) {
  const far::TopologyLevel& mesh = refiner.GetLevel(refiner.GetMaxLevel());
  const bool is_face_varying = refiner.GetNumFVarChannels() > 0;
  std::vector<int> corners;
  std::vector<int> origins;
  for (int face = 0; face < mesh.GetNumFaces(); ++face) {
    const far::ConstIndexArray own =
        is_face_varying ? mesh.GetFaceFVarValues(face) : mesh.GetFaceVertices(face);
    corners.insert(corners.end(), own.begin(), own.end());
    int& origin = origins.emplace_back(face);
    for (int level = refiner.GetMaxLevel(); level > 0; --level)
      origin = refiner.GetLevel(level).GetFaceParentFace(origin);
  }
  hand_over(corners, receive);
  if (is_face_varying) return;
  hand_over(origins, receive);
  hand_over(smooth_groups(mesh), receive);
}

}  // namespace

/// `values` has `batches` runs of `count` vectors each. It hands over each run on the limit surface, and then
/// the corners' indices into those. Unless the values are face-varying, there follow the face of the cage
/// that each face came from, and the corners' smooth groups. Returns false if the cage is invalid.
extern "C" [[gnu::visibility("default")]] bool glimmer_subdivide(const Cage* cage, const int* value_indices,
                                                                 const Lanes* values, int count, int batches,
                                                                 Receiver receive) {
  const std::unique_ptr<far::TopologyRefiner> refiner = refine(*cage, value_indices, count);
  if (!refiner) return false;
  for (int batch = 0; batch < batches; ++batch, values += count)
    hand_over(limit_of(*refiner, {values, values + count}), receive);
  hand_over_faces(*refiner, receive);
  return true;
}

/// `points` has one for each corner. It hands over the triangles as corners, and then the face of each.
extern "C" [[gnu::visibility("default")]] void glimmer_triangulate(const Vec3* points, const int* face_sizes,
                                                                   int face_count, Receiver receive) {
  constexpr size_t kLargestConcave = 8192;
  std::vector<UVec3> triangles;
  std::vector<int> faces;
  std::vector<uint32_t> corners;
  uint32_t first = 0;
  for (int face = 0; face < face_count; ++face) {
    corners.resize(face_sizes[face]);
    std::iota(corners.begin(), corners.end(), first);
    first += corners.size();
    corners.size() > kLargestConcave ? append_fan(corners, triangles)
                                     : append_polygon(corners, {points, first}, triangles);
    faces.resize(triangles.size(), face);
  }
  hand_over(triangles, receive);
  hand_over(faces, receive);
}

}  // namespace glimmer::converters
