#include "glimmer/io/glimmer/export.h"
#include "glimmer/io/glimmer/relink.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/gltf/write_glb.h"

namespace glimmer {

namespace fs = std::filesystem;

FileSet outside_files_in_glb(const Scene& scene, const Provenance& provenance) {
  FileSet outside = native::outside_files(provenance);
  if (outside.empty()) return outside;
  Json root = native::to_scene_json(scene, provenance).root;
  for (const char* section : {"environment", "backdrop"}) root.remove(section);  // glTF has neither.
  FileSet used = native::resource_paths_in(root);
  native::for_each_import(provenance, [&](const native::Dependencies& import) {
    used.insert(import.outside.begin(), import.outside.end());
  });
  std::erase_if(outside, [&](const fs::path& file) { return !used.contains(file); });
  return outside;
}

ExportReport export_glb(const fs::path& path, const Scene& scene, const Provenance& provenance,
                        OutsideFiles outside) {
  input_files(scene, provenance).check_outputs({path});
  ExportReport report = native::report_outside_files(
      provenance, outside == OutsideFiles::Include ? FileSet() : outside_files_in_glb(scene, provenance));
  const std::vector<std::string> losses = write_glb(
      path, report.left_out.empty() ? scene : native::reread_without(report.left_out, scene, provenance));
  report.warnings.insert(report.warnings.end(), losses.begin(), losses.end());
  return report;
}

}  // namespace glimmer
