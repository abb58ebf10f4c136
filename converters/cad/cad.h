// The steps from a CAD file to a GLB file.
#pragma once

#include <filesystem>

#include <TDocStd_Document.hxx>
#include <TopoDS_Face.hxx>

#include "common/glb_writer.h"

namespace glimmer::converters {

/// OpenCASCADE converts every file to millimetres.
inline constexpr double kMetresInCadUnit = 0.001;

/// Throws std::runtime_error if the file is damaged.
Handle(TDocStd_Document) read_cad(const std::filesystem::path& path);

/// Adds the document's assemblies and parts, with their names and colours.
void add_assemblies(const Handle(TDocStd_Document) & document, float fineness, GlbWriter& glb);

/// Gives the part's faces their triangles. Twice the fineness gives curves twice as many segments.
void tessellate(const TopoDS_Shape& part, float fineness);

/// Appends the triangles of a face, with the normals of its true surface. Returns false if it has none.
bool append_face(const TopoDS_Face& face, Mesh& mesh);

/// The edges that bound no face, as lines.
Primitive loose_edges(const TopoDS_Shape& part);

}  // namespace glimmer::converters
