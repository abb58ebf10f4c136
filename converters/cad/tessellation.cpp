#include <BRepAdaptor_Curve.hxx>
#include <BRepBndLib.hxx>
#include <BRepGProp_Face.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <Message_ProgressIndicator.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>

#include "cad/cad.h"
#include "common/protocol.h"

namespace glimmer::converters {
namespace {

constexpr double kChordShare = 3e-4;  ///< Of a part's diagonal: how far a triangle may be from the surface.
constexpr double kChordAngle = 0.3;   ///< In radians: how far the surface may turn between two vertices.

struct MeshingProgress : Message_ProgressIndicator {
  void Show(const Message_ProgressScope& /*scope*/, bool /*is_forced*/) override {
    report_progress("tessellating");
  }
};

double diagonal_of(const TopoDS_Shape& shape) {
  Bnd_Box box;
  BRepBndLib::Add(shape, box);
  return box.IsVoid() ? 1.0 : std::sqrt(box.SquareExtent());
}

Vec3 to_vector(const gp_XYZ& point) { return DVec3(point.X(), point.Y(), point.Z()); }

/// A cone's tip and a sphere's poles have no normal, so it is taken from a little way toward `inside`.
Vec3 surface_normal(const BRepGProp_Face& surface, const gp_XY& place, const gp_XY& inside) {
  const gp_XY nudged = place + 1e-6 * (inside - place);
  gp_Pnt point;
  gp_Vec normal;
  surface.Normal(nudged.X(), nudged.Y(), point, normal);
  return normal.Magnitude() > 0.0 ? to_vector(normal.XYZ() / normal.Magnitude()) : Vec3(0.0f);
}

}  // namespace

void tessellate(const TopoDS_Shape& part, float fineness) {
  IMeshTools_Parameters parameters;
  parameters.Deflection = kChordShare * diagonal_of(part) / square(fineness);
  parameters.Angle = std::min(kChordAngle / fineness, 1.0);
  parameters.InParallel = true;
  MeshingProgress progress;
  const BRepMesh_IncrementalMesh mesher(part, parameters, progress.Start());
}

bool append_face(const TopoDS_Face& face, Mesh& mesh) {
  TopLoc_Location location;
  const Handle(Poly_Triangulation) patch = BRep_Tool::Triangulation(face, location);
  if (patch.IsNull() || patch->NbTriangles() == 0) return false;
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (int node = 1; node <= patch->NbNodes(); ++node)
    mesh.positions.push_back(to_vector(patch->Node(node).Transformed(location).XYZ()));
  mesh.normals.resize(mesh.positions.size(), Vec3(0.0f));

  const bool is_flipped = (face.Orientation() == TopAbs_REVERSED) !=
                          (location.Transformation().VectorialPart().Determinant() < 0.0);
  const std::optional<BRepGProp_Face> surface =
      patch->HasUVNodes() ? std::make_optional<BRepGProp_Face>(face) : std::nullopt;
  for (int index = 1; index <= patch->NbTriangles(); ++index) {
    glm::ivec3 nodes;
    patch->Triangle(index).Get(nodes.x, nodes[is_flipped ? 2 : 1], nodes[is_flipped ? 1 : 2]);
    const UVec3 corners = mesh.triangles.emplace_back(UVec3(nodes) + first - 1u);
    const auto [a, b, c] = mesh.triangle(mesh.triangles.size() - 1);
    const Vec3 flat = normalize_or(cross(b - a, c - a), Vec3(0.0f));
    for (int corner = 0; corner < 3; ++corner) {
      Vec3& normal = mesh.normals[corners[corner]];
      if (normal != Vec3(0.0f)) continue;
      const auto place = [&](int which) { return patch->UVNode(nodes[which]).XY(); };
      if (surface) normal = surface_normal(*surface, place(corner), (place(0) + place(1) + place(2)) / 3.0);
      normal = normal == Vec3(0.0f) ? flat : normal;
    }
  }
  return true;
}

Primitive loose_edges(const TopoDS_Shape& part) {
  Primitive lines{.mode = gltf::PrimitiveMode::Lines};
  const double deflection = kChordShare * diagonal_of(part);
  for (TopExp_Explorer edges(part, TopAbs_EDGE, TopAbs_FACE); edges.More(); edges.Next()) {
    const TopoDS_Edge& edge = TopoDS::Edge(edges.Current());
    if (!BRep_Tool::IsGeometric(edge) || BRep_Tool::Degenerated(edge)) continue;
    const BRepAdaptor_Curve curve(edge);
    const GCPnts_TangentialDeflection points(curve, kChordAngle, deflection);
    for (int index = 1; index <= points.NbPoints(); ++index) {
      const auto vertex = static_cast<uint32_t>(lines.mesh.positions.size());
      lines.mesh.positions.push_back(to_vector(points.Value(index).XYZ()));
      if (index > 1) lines.corners.insert(lines.corners.end(), {vertex - 1, vertex});
    }
  }
  return lines;
}

}  // namespace glimmer::converters
