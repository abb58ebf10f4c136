#include "support/embree_tracer.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "glimmer/device/cpu/parallel_for.h"

namespace glimmer::test {
namespace {

using SceneHandle = std::shared_ptr<RTCSceneTy>;

SceneHandle new_scene(RTCDevice device) {
  SceneHandle scene(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
  return scene;
}

void attach(RTCScene scene, RTCGeometry geometry, uint32_t id) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene, geometry, id);
  rtcReleaseGeometry(geometry);
}

RTCGeometry new_mesh(RTCDevice device, const Mesh& mesh, const Transform& transform) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto* positions = static_cast<Vec3*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), mesh.positions.size()));
  auto* triangles = static_cast<UVec3*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(UVec3), mesh.triangles.size()));
  std::ranges::transform(mesh.positions, positions,
                         [&](Vec3 point) { return transform_point(transform, point); });
  std::ranges::copy(mesh.triangles, triangles);
  return geometry;
}

RTCGeometry new_instance(RTCDevice device, SceneHandle& prototype, const Mesh& mesh,
                         const Transform& transform) {
  if (!prototype) {
    prototype = new_scene(device);
    attach(prototype.get(), new_mesh(device, mesh, {}), 0);
    rtcCommitScene(prototype.get());
  }
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
  rtcSetGeometryInstancedScene(geometry, prototype.get());
  rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &transform);
  return geometry;
}

void run_query(RTCScene scene, RTCRayHit& record, Query query) {
#if RTC_VERSION_MAJOR >= 4
  query == Query::Any ? rtcOccluded1(scene, &record.ray) : rtcIntersect1(scene, &record);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  query == Query::Any ? rtcOccluded1(scene, &context, &record.ray) : rtcIntersect1(scene, &context, &record);
#endif
}

RayHit trace_one(RTCScene scene, const Ray& ray, Query query) {
  RTCRayHit record{};
  record.ray = {ray.origin.x,    ray.origin.y,    ray.origin.z, ray.t_min, ray.direction.x,
                ray.direction.y, ray.direction.z, 0.0f,         ray.t_max, kNone};
  record.hit.geomID = record.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  run_query(scene, record, query);
  if (query == Query::Any) return record.ray.tfar < 0.0f ? RayHit{.t = 0.0f} : RayHit{};
  const RTCHit& hit = record.hit;
  if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  return {
      .t = record.ray.tfar,
      .u = hit.u,
      .v = hit.v,
      .instance = static_cast<int32_t>(hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? hit.geomID : hit.instID[0]),
      .primitive = static_cast<int32_t>(hit.primID)};
}

}  // namespace

EmbreeTracer::EmbreeTracer(const Scene& scene, Layout layout) {
  const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice(nullptr), rtcReleaseDevice);
  scene_ = new_scene(device.get());
  const std::vector<Transform> transforms = world_transforms(scene);
  std::vector<SceneHandle> prototypes(scene.geometries.size());
  uint32_t instance = 0;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const uint32_t geometry = scene.nodes[index].geometry;
    if (geometry == kNone) continue;
    const Mesh* mesh = scene.geometries[geometry]->as<Mesh>();
    if (!mesh) throw std::invalid_argument("the Embree oracle takes only meshes");
    attach(scene_.get(),
           layout == Layout::Flattened
               ? new_mesh(device.get(), *mesh, transforms[index])
               : new_instance(device.get(), prototypes[geometry], *mesh, transforms[index]),
           instance++);
  }
  rtcCommitScene(scene_.get());
}

std::vector<RayHit> EmbreeTracer::trace(std::span<const Ray> rays, Query query) const {
  std::vector<RayHit> hits(rays.size());
  trace(rays, query, hits);
  return hits;
}

void EmbreeTracer::trace(std::span<const Ray> rays, Query query, std::span<RayHit> hits) const {
  parallel_for(static_cast<uint32_t>(rays.size()), [&](uint32_t begin, uint32_t end) {
    for (uint32_t index = begin; index < end; ++index)
      hits[index] = trace_one(scene_.get(), rays[index], query);
  });
}

}  // namespace glimmer::test
