#include "glimmer/engine/gpu_mesh.h"

#include <stdexcept>

#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"

namespace glimmer {
namespace {

struct MeshBuffers {
  Buffer<Vec3> positions;
  Buffer<UVec3> triangles;
  Buffer<Vec3> normals;
  Buffer<Vec4> colors;
  Buffer<Vec2> uvs;

  Mesh download() const {
    return {positions.download(), triangles.download(), normals.download(), {},
            colors.download(),    {uvs.download()}};
  }
};

void refuse_faults(const MeshFaults& faults) {
  for (const auto& [count, name] :
       {std::pair(faults.positions, "positions"), std::pair(faults.normals, "normals"),
        std::pair(faults.uvs, "uvs"), std::pair(faults.colors, "colors")}) {
    if (count > 0) throw std::invalid_argument(std::string(name) + " must be finite");
  }
  if (faults.triangles > 0)
    throw std::invalid_argument("a triangle uses a vertex that the mesh does not have");
}

/// In two rounds, since the few that the host wants would leave a GPU idle.
std::vector<TriangleSummary> summarize_triangles(const Device& queue, const MeshBuffers& mesh) {
  constexpr size_t kFine = 1 << 15;
  constexpr size_t kCoarse = 1 << 8;
  const Buffer<TriangleSummary> fine(queue, std::min(mesh.triangles.size(), kFine));
  const Buffer<TriangleSummary> coarse(queue, std::min(fine.size(), kCoarse));
  launch(queue, fine.size(),
         kernels::SummarizeTriangles{mesh.positions.data(), mesh.triangles.span(), {}, fine.span()});
  launch(queue, coarse.size(), kernels::SummarizeTriangles{.finer = fine.span(), .summaries = coarse.span()});
  return coarse.download();
}

}  // namespace

std::shared_ptr<const GpuMesh> read_mesh(const Device& queue, const MeshRows& rows) {
  const auto count_of = [&](const float* attribute) { return attribute ? rows.vertex_count : 0; };
  const auto mesh = std::make_shared<const MeshBuffers>(MeshBuffers{{queue, rows.vertex_count},
                                                                    {queue, rows.triangle_count},
                                                                    {queue, count_of(rows.normals)},
                                                                    {queue, count_of(rows.colors)},
                                                                    {queue, count_of(rows.uvs)}});
  const auto faults = zeroed_buffer<MeshFaults>(queue, 1);
  launch(queue, mesh->positions.size(),
         kernels::ReadVertices{rows, mesh->positions.data(), mesh->normals.data(), mesh->uvs.data(),
                               mesh->colors.data(), faults.data()});
  launch(queue, mesh->triangles.size(), kernels::ReadTriangles{rows, mesh->triangles.data(), faults.data()});
  refuse_faults(download_value(queue, faults.data()));

  GpuMeshView view{.positions = mesh->positions.span(),
                   .triangles = mesh->triangles.span(),
                   .normals = mesh->normals.span(),
                   .colors = mesh->colors.span(),
                   .uvs = {mesh->uvs.span()}};
  for (const TriangleSummary& summary : summarize_triangles(queue, *mesh)) {
    view.bounds = merge(view.bounds, summary.bounds);
    view.largest_triangle = max(view.largest_triangle, summary.largest);
    view.samples.push_back(summary.first);
  }
  return std::make_shared<const GpuMesh>(queue.cuda_queue().ordinal, std::move(view),
                                         [mesh] { return mesh->download(); });
}

}  // namespace glimmer
