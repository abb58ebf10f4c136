#include <TDF_Tool.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>
#include <fmt/format.h>

#include "cad/cad.h"
#include "common/protocol.h"

namespace glimmer::converters {
namespace {

/// Linear, with opacity.
using PartColor = std::array<float, 4>;

constexpr PartColor kUncolored{0.7f, 0.7f, 0.7f, 1.0f};

PartColor color_of(const XCAFPrs_Style& style, const PartColor& fallback) {
  if (!style.IsSetColorSurf()) return fallback;
  const NCollection_Vec4<float>& color = style.GetColorSurfRGBA();
  return {color.r(), color.g(), color.b(), color.a()};
}

/// OpenCASCADE names what the file does not by its type, by its place in the document or by itself.
std::string name_of(const TDF_Label& label) {
  Handle(TDataStd_Name) attribute;
  if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return "";
  const std::string name = TCollection_AsciiString(attribute->Get()).ToCString();
  return name.starts_with("=>") || name.starts_with("Open CASCADE") ? "" : name;
}

glm::dmat4 to_matrix(const gp_Trsf& transform) {
  glm::dmat4 matrix(1.0);
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 3; ++row) matrix[column][row] = transform.Value(row + 1, column + 1);
  }
  return matrix;
}

/// A colour on a face wins over one on its shell, and that over one on its solid.
NCollection_DataMap<TopoDS_Shape, PartColor, TopTools_ShapeMapHasher> face_colors(const TDF_Label& part) {
  XCAFPrs_IndexedDataMapOfShapeStyle styles;
  XCAFPrs::CollectStyleSettings(part, TopLoc_Location(), styles);
  NCollection_DataMap<TopoDS_Shape, PartColor, TopTools_ShapeMapHasher> colors;
  for (int type = TopAbs_COMPOUND; type <= TopAbs_FACE; ++type) {
    for (int index = 1; index <= styles.Extent(); ++index) {
      const TopoDS_Shape& shape = styles.FindKey(index);
      const XCAFPrs_Style& style = styles.FindFromIndex(index);
      // The colour of the part as a whole comes with each instance, which may have another.
      const bool is_whole = shape.IsSame(XCAFDoc_ShapeTool::GetShape(part));
      if (shape.ShapeType() != type || !style.IsSetColorSurf() || is_whole) continue;
      for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next())
        colors.Bind(faces.Current(), color_of(style, kUncolored));
    }
  }
  return colors;
}

class PartWriter {
 public:
  PartWriter(float fineness, bool draws_edges, GlbWriter& glb)
      : fineness_(fineness), draws_edges_(draws_edges), glb_(glb) {}

  /// Returns kNone if the part has nothing to show.
  uint32_t mesh_for(const TDF_Label& part, const PartColor& color) {
    TCollection_AsciiString entry;
    TDF_Tool::Entry(part, entry);
    const auto [mesh, is_new] = meshes_.try_emplace({entry.ToCString(), color});
    if (is_new) mesh->second = write(part, color);
    return mesh->second;
  }

  size_t failed_faces() const { return failed_faces_; }

 private:
  uint32_t write(const TDF_Label& part, const PartColor& color) {
    const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape(part);
    tessellate(shape, fineness_);
    const auto colors = face_colors(part);
    std::map<PartColor, Mesh> meshes;
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
      const PartColor* own = colors.Seek(faces.Current());
      if (!append_face(TopoDS::Face(faces.Current()), meshes[own ? *own : color])) ++failed_faces_;
    }
    Json primitives;
    for (auto& [shade, mesh] : meshes) {
      if (!mesh.triangles.empty())
        primitives.push(glb_.write_primitive({std::move(mesh), material_for(shade)}));
    }
    if (Primitive lines = draws_edges_ ? loose_edges(shape) : Primitive(); !lines.corners.empty()) {
      lines.material = material_for(color);
      primitives.push(glb_.write_primitive(std::move(lines)));
    }
    return primitives.empty() ? kNone : glb_.add_mesh(std::move(primitives));
  }

  /// Its name comes from its colour, so that an edit to it outlives other changes to the file.
  uint32_t material_for(const PartColor& color) {
    const auto [entry, is_new] = materials_.try_emplace(color);
    if (!is_new) return entry->second;
    const auto [red, green, blue, opacity] = color;
    const auto byte = [](float linear) { return to_byte(linear_to_srgb(linear)); };
    MaterialDescription material{
        .name = color == kUncolored
                    ? "Default"
                    : fmt::format("Colour {:02X}{:02X}{:02X}", byte(red), byte(green), byte(blue)),
        .is_see_through = opacity < 1.0f};
    material.fields.add("base_color", Vec3(red, green, blue)).add("opacity", opacity);
    return entry->second = glb_.add_material(material);
  }

  float fineness_;
  bool draws_edges_;
  GlbWriter& glb_;
  std::map<std::pair<std::string, PartColor>, uint32_t> meshes_;
  std::map<PartColor, uint32_t> materials_;
  size_t failed_faces_ = 0;
};

bool has_faces(const Handle(TDocStd_Document) & document) {
  TDF_LabelSequence tops;
  XCAFDoc_DocumentTool::ShapeTool(document->Main())->GetFreeShapes(tops);
  return std::any_of(tops.begin(), tops.end(), [](const TDF_Label& top) {
    return TopExp_Explorer(XCAFDoc_ShapeTool::GetShape(top), TopAbs_FACE).More();
  });
}

}  // namespace

void add_assemblies(const Handle(TDocStd_Document) & document, float fineness, GlbWriter& glb) {
  // Beside surfaces, curves are what those were constructed from.
  PartWriter parts(fineness, !has_faces(document), glb);
  std::vector<uint32_t> ancestors;
  for (XCAFPrs_DocumentExplorer explorer(document, XCAFPrs_DocumentExplorerFlags_None); explorer.More();
       explorer.Next()) {
    const XCAFPrs_DocumentNode& item = explorer.Current();
    ancestors.resize(explorer.CurrentDepth());
    // An instance's own name is often only a serial number.
    const std::string name = name_of(item.RefLabel).empty() ? name_of(item.Label) : name_of(item.RefLabel);
    const uint32_t node = glb.add_node(
        name, ancestors.empty() ? kNone : ancestors.back(),
        to_matrix(item.Label == item.RefLabel && !item.IsAssembly ? gp_Trsf()
                                                                  : item.LocalTrsf.Transformation()));
    ancestors.push_back(node);
    const uint32_t mesh =
        item.IsAssembly ? kNone : parts.mesh_for(item.RefLabel, color_of(item.Style, kUncolored));
    if (mesh != kNone) glb.node(node).add("mesh", mesh);
  }
  if (parts.failed_faces() > 0)
    warn("faces that cannot be tessellated are left out: " + std::to_string(parts.failed_faces()));
}

}  // namespace glimmer::converters
