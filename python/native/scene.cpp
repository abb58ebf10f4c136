// Edits keep the interpreter, so that two threads can never make them at once.
#include "binding.h"

namespace glimmer::python {
namespace {

using api::Scene;

template <auto Names>
nb::list texts_of(const Scene& scene) {
  return to_texts((scene.*Names)());
}

void bind_values(nb::module_& module) {
  using api::Light;
  using api::Settings;
  using Index = std::optional<size_t>;
  nb::class_<api::NewNode>(module, "NewNode").def(nb::init<std::string, Index, Index>());
  nb::class_<api::LoadOptions>(module, "LoadOptions")
      .def(nb::init<std::string, std::optional<float>, float, std::string, std::string>());

  nb::enum_<Light::Kind>(module, "LightKind")
      .value("point", Light::Kind::Point)
      .value("spot", Light::Kind::Spot)
      .value("directional", Light::Kind::Directional);
  nb::class_<Light>(module, "Light")
      .def(nb::init<Light::Kind, api::Vec3, float, float, float, float, float>())
      .def_ro("kind", &Light::kind)
      .def_ro("color", &Light::color)
      .def_ro("intensity", &Light::intensity)
      .def_ro("size", &Light::size)
      .def_ro("range", &Light::range)
      .def_ro("inner_angle", &Light::inner_angle)
      .def_ro("outer_angle", &Light::outer_angle);

  nb::class_<Settings>(module, "Settings")
      .def_rw("width", &Settings::width)
      .def_rw("height", &Settings::height)
      .def_rw("denoise", &Settings::denoise);
}

void bind_nodes(nb::class_<Scene>& scene) {
  using Floats = HostArray<float>;
  scene.def("node_count", &Scene::node_count)
      .def("node_names", texts_of<&Scene::node_names>)
      .def("find_node", &Scene::find_node)
      .def("node_id", &Scene::node_id)
      .def("node_with_id", &Scene::node_with_id)
      .def("node_name", [](const Scene& self, size_t node) { return to_text(self.node(node).name); })
      .def("node_parent", [](const Scene& self, size_t node) { return self.node(node).parent; })
      .def("node_material", [](const Scene& self, size_t node) { return self.node(node).material; })
      .def("is_visible", [](const Scene& self, size_t node) { return self.node(node).visible; })
      .def("set_visible", &Scene::set_visible)
      .def("matrix", &Scene::matrix)
      .def("world_matrix", &Scene::world_matrix)
      .def("set_matrices",
           [](Scene& self, const HostArray<size_t>& nodes, const AnyArray& matrices,
              const api::Device& device) { self.set_matrices(span_of(nodes), view_of(matrices), device); })
      .def("add_group", &Scene::add_group)
      .def("add_mesh",
           [](Scene& self, const Floats& positions, const HostArray<uint32_t>& triangles,
              const Floats& normals, const Floats& uvs, const Floats& colors, const api::NewNode& node) {
             return self.add_mesh(
                 {span_of(positions), span_of(triangles), span_of(normals), span_of(uvs), span_of(colors)},
                 node);
           })
      .def("add_gpu_mesh",
           [](Scene& self, const AnyArray& positions, const AnyArray& triangles, const AnyArray& normals,
              const AnyArray& uvs, const AnyArray& colors, const api::Device& device,
              const api::NewNode& node) {
             return self.add_mesh(
                 {view_of(positions), view_of(triangles), view_of(normals), view_of(uvs), view_of(colors)},
                 device, node);
           })
      .def("add_points",
           [](Scene& self, const Floats& positions, const Floats& colors, const api::NewNode& node) {
             return self.add_points(span_of(positions), span_of(colors), node);
           })
      .def("add_sphere", &Scene::add_sphere)
      .def("add_box", &Scene::add_box)
      .def("add_light", &Scene::add_light)
      .def("add_instances", &Scene::add_instances)
      .def("remove_node", &Scene::remove_node)
      .def("light", &Scene::light)
      .def("set_light", &Scene::set_light);
}

void bind_materials(nb::class_<Scene>& scene) {
  scene.def("material_names", texts_of<&Scene::material_names>)
      .def("find_material", &Scene::find_material)
      .def("material", &Scene::material)
      .def("set_material", &Scene::set_material)
      .def("add_material", &Scene::add_material)
      .def("assign_material", &Scene::assign_material)
      .def("set_texture", &Scene::set_texture)
      .def("set_texture_pixels",
           [](Scene& self, size_t material, std::string_view field, const AnyArray& pixels,
              const api::Device& device) {
             self.set_texture_pixels(material, field, view_of(pixels), device);
           })
      .def("remove_texture", &Scene::remove_texture)
      .def("variant_names", texts_of<&Scene::variant_names>)
      .def("apply_variant", &Scene::apply_variant);
}

void bind_staging(nb::class_<Scene>& scene) {
  scene.def("camera", &Scene::full_camera)
      .def("calibrated_camera", &Scene::calibrated_camera)
      .def("set_view", [](Scene& self, const Views& views) { self.set_view(views.list.at(0)); })
      .def("camera_names", texts_of<&Scene::camera_names>)
      .def("use_camera", &Scene::use_camera)
      .def("time", &Scene::time)
      .def("set_time", &Scene::set_time)
      .def("duration", &Scene::duration)
      .def("clip_names", texts_of<&Scene::clip_names>)
      .def("use_clip", &Scene::use_clip)
      .def("settings", &Scene::settings)
      .def("set_settings", &Scene::set_settings)
      .def("set_environment",
           [](Scene& self, uint8_t kind, api::Vec3 color, const std::filesystem::path& image, float intensity,
              float rotation) {
             self.set_environment(
                 {static_cast<api::Environment::Kind>(kind), color, image, intensity, rotation});
           })
      .def("set_environment_pixels",
           [](Scene& self, const AnyArray& pixels) { self.set_environment_pixels(view_of(pixels)); });
}

}  // namespace

void bind_scene(nb::module_& module) {
  using Path = const std::filesystem::path&;
  const nb::call_guard<LongCall> long_call;  // The package makes these calls on a copy of its own.
  bind_values(module);
  nb::class_<Scene> scene(module, "Scene");
  scene.def_static("load", nb::overload_cast<Path, const api::LoadOptions&>(&Scene::load), long_call)
      .def_static("sample", &Scene::sample, long_call)
      .def_static("sample_names", &Scene::sample_names)
      .def_static("empty", &Scene::empty)
      .def("copy", [](const Scene& self) { return self; })
      .def("warnings", texts_of<&Scene::warnings>)
      .def("add_file", &Scene::add_file, long_call)
      .def("save",
           [](const Scene& self, Path file, bool includes_outside) {
             std::vector<std::string> warnings;
             {
               const LongCall call;
               warnings = self.save(
                   file, includes_outside ? api::OutsideFiles::Include : api::OutsideFiles::LeaveOut);
             }
             return to_texts(warnings);
           })
      .def(
          "set",
          [](Scene& self, const std::vector<std::pair<std::string, std::string>>& pairs) {
            std::vector<api::Change> changes;
            changes.reserve(pairs.size());
            for (const auto& [path, value] : pairs) changes.push_back({path, value});
            self.set(changes);
          },
          long_call)
      .def("bounds", [](const Scene& self) {
        const std::optional<api::Bounds> bounds = self.bounds();
        return bounds ? std::optional(std::pair(bounds->min, bounds->max)) : std::nullopt;
      });
  bind_nodes(scene);
  bind_materials(scene);
  bind_staging(scene);
}

}  // namespace glimmer::python
