// The package gives these a scene that no other thread has, and holds a lock around each call.
#include <glimmer/map_projector.h>
#include <glimmer/ray_tracer.h>
#include <glimmer/renderer.h>

#include "binding.h"

namespace glimmer::python {
namespace {

const nb::call_guard<LongCall> kLongCall;

/// Without directions, the first array has whole rays.
api::RayArrays rays_of(const AnyArray& first, const std::optional<AnyArray>& directions, float t_min,
                       float t_max) {
  if (!directions) return {.rays = view_of(first)};
  return {.origins = view_of(first), .directions = view_of(*directions), .t_min = t_min, .t_max = t_max};
}

void bind_renderer(nb::module_& module) {
  using api::Pass;
  using api::Renderer;
  nb::enum_<Pass>(module, "Pass")
      .value("color", Pass::Color)
      .value("picture", Pass::Picture)
      .value("emission", Pass::Emission)
      .value("direct", Pass::Direct)
      .value("indirect", Pass::Indirect)
      .value("depth", Pass::Depth)
      .value("normal", Pass::Normal)
      .value("albedo", Pass::Albedo)
      .value("object_id", Pass::NodeId)
      .value("material_id", Pass::MaterialId)
      .value("flow", Pass::Flow);

  nb::class_<Renderer>(module, "Renderer")
      .def(nb::init<const api::Scene&, const api::Device&>(), kLongCall)
      .def("set_scene", &Renderer::set_scene, kLongCall)
      .def("warnings", &Renderer::warnings)
      .def("render", &Renderer::render, kLongCall)
      .def("read", &Renderer::pass, kLongCall)
      .def("write", &Renderer::write, kLongCall)
      .def(
          "render_views",
          [](Renderer& self, const api::Scene& scene, const Views& views, const std::vector<Pass>& passes,
             const Views& flow_views, std::optional<const api::Scene*> flow_scene) {
            return self.render_views(
                {views.list, passes, flow_views.list, flow_scene.value_or(nullptr), &scene});
          },
          kLongCall);
}

void bind_tracer(nb::module_& module) {
  using api::HitArrays;
  using api::RayTracer;
  using Directions = const std::optional<AnyArray>&;
  nb::class_<HitArrays>(module, "Hits")
      .def_ro("t", &HitArrays::t)
      .def_ro("node", &HitArrays::node)
      .def_ro("primitive", &HitArrays::primitive)
      .def_ro("normal", &HitArrays::normal)
      .def_ro("uv", &HitArrays::uv);

  nb::class_<RayTracer>(module, "RayTracer")
      .def(nb::init<const api::Scene&, const api::Device&>(), kLongCall)
      .def("set_scene", &RayTracer::set_scene, kLongCall)
      .def(
          "trace",
          [](RayTracer& self, const AnyArray& first, Directions directions, float t_min, float t_max,
             bool describes) {
            return self.trace_arrays(rays_of(first, directions, t_min, t_max),
                                     describes ? api::Surfaces::Describe : api::Surfaces::LeaveOut);
          },
          kLongCall)
      .def(
          "blocked",
          [](RayTracer& self, const AnyArray& first, Directions directions, float t_min, float t_max) {
            return self.blocked_arrays(rays_of(first, directions, t_min, t_max));
          },
          kLongCall);
}

void bind_projector(nb::module_& module) {
  using api::MapProjector;
  nb::class_<MapProjector>(module, "MapProjector")
      .def(nb::init<const api::Scene&, const api::Device&>(), kLongCall)
      .def(
          "add",
          [](MapProjector& self, const Views& views, const AnyArray& scores) {
            std::vector<api::CalibratedCamera> cameras;
            cameras.reserve(views.list.size());
            for (const api::View& view : views.list) cameras.push_back(std::get<api::CalibratedCamera>(view));
            self.add(cameras, view_of(scores));
          },
          kLongCall)
      .def(
          "totals",
          [](const MapProjector& self) {
            const auto [centers, sums, counts] = self.totals();
            return std::vector{centers, sums, counts};
          },
          kLongCall);
}

}  // namespace

void bind_rendering(nb::module_& module) {
  bind_renderer(module);
  bind_tracer(module);
  bind_projector(module);
}

}  // namespace glimmer::python
