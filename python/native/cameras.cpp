#include <algorithm>

#include "binding.h"

namespace glimmer::python {
namespace {

/// Each row is a world_to_camera, fx, fy, cx, cy and the distortion.
using CameraRows = nb::ndarray<const double, nb::shape<-1, 28>, nb::c_contig, nb::device::cpu>;

void add_calibrated(Views& views, const CameraRows& rows, uint32_t width, uint32_t height) {
  for (size_t row = 0; row < rows.shape(0); ++row) {
    api::CalibratedCamera camera{{},           width, height, rows(row, 16), rows(row, 17), rows(row, 18),
                                 rows(row, 19)};
    std::copy_n(&rows(row, 0), camera.world_to_camera.size(), camera.world_to_camera.begin());
    std::copy_n(&rows(row, 20), camera.distortion.size(), camera.distortion.begin());
    views.list.emplace_back(camera);
  }
}

}  // namespace

void bind_cameras(nb::module_& module) {
  using api::CalibratedCamera;
  using Camera = api::FullCamera;
  nb::class_<Camera>(module, "Camera")
      .def(nb::init<>())
      .def_rw("eye", &Camera::eye)
      .def_rw("target", &Camera::target)
      .def_rw("up", &Camera::up)
      .def_rw("fov", &Camera::fov)
      .def_rw("aperture", &Camera::aperture)
      .def_rw("focus_distance", &Camera::focus_distance)
      .def_rw("orthographic", &Camera::orthographic)
      .def_rw("panoramic", &Camera::panoramic)
      .def_rw("mirrored", &Camera::mirrored)
      .def_rw("shift", &Camera::shift)
      .def_rw("near_clip", &Camera::near_clip)
      .def_rw("aspect", &Camera::aspect)
      .def_rw("pixel_aspect", &Camera::pixel_aspect)
      .def_rw("distortion", &Camera::distortion)
      .def("calibrate", api::calibrate);

  nb::class_<CalibratedCamera>(module, "CalibratedCamera")
      .def_ro("world_to_camera", &CalibratedCamera::world_to_camera)
      .def_ro("width", &CalibratedCamera::width)
      .def_ro("height", &CalibratedCamera::height)
      .def_ro("fx", &CalibratedCamera::fx)
      .def_ro("fy", &CalibratedCamera::fy)
      .def_ro("cx", &CalibratedCamera::cx)
      .def_ro("cy", &CalibratedCamera::cy)
      .def_ro("distortion", &CalibratedCamera::distortion);

  nb::class_<Views>(module, "Views")
      .def(nb::init<>())
      .def("__len__", [](const Views& views) { return views.list.size(); })
      .def("add", [](Views& views, const Camera& camera) { views.list.emplace_back(camera); })
      .def("add_calibrated", add_calibrated);
}

}  // namespace glimmer::python
