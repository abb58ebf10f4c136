#include <glm/gtc/matrix_transform.hpp>

#include "assimp/parts.h"
#include "common/protocol.h"
#include "glimmer/scene/light.h"

namespace glimmer::converters {
namespace {

/// glTF's cameras and lights look along -z from their node's origin, so each gets a child that is so placed.
uint32_t add_aimed_node(const Hierarchy::Entry& owner, Vec3 position, Vec3 direction, Vec3 up,
                        GlbWriter& glb) {
  const CameraAxes axes = camera_axes({.eye = Vec3(0.0f), .target = direction, .up = up});
  const glm::dmat4 pose(Vec4(axes.right, 0.0f), Vec4(axes.up, 0.0f), Vec4(-axes.forward, 0.0f),
                        Vec4(position, 1.0f));
  if (pose == glm::dmat4(1.0)) return owner.node;
  return glb.add_node(owner.source->mName.C_Str(), owner.node, pose);
}

Json describe_camera(const aiCamera& camera) {
  const float aspect = camera.mAspect > 0.0f ? camera.mAspect : 16.0f / 9.0f;
  if (const float half_width = camera.mOrthographicWidth; half_width > 0.0f) {
    return Json()
        .add("type", "orthographic")
        .add("orthographic", Json().add("xmag", half_width).add("ymag", half_width / aspect));
  }
  const float fov = 2.0f * std::atan(std::tan(0.5f * camera.mHorizontalFOV) / aspect);
  return Json()
      .add("type", "perspective")
      .add("perspective", Json().add("yfov", fov).add("aspectRatio", aspect));
}

Bounds world_bounds(const aiScene& scene, const Hierarchy& hierarchy) {
  std::vector<Bounds> boxes;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    Bounds& box = boxes.emplace_back();
    for (const aiVector3D& point : std::span(mesh->mVertices, mesh->mNumVertices))
      box = merge(box, to_vector(point));
  }
  Bounds bounds;
  for (const Hierarchy::Entry& entry : hierarchy.entries()) {
    const Transform to_world{Mat3(entry.to_world), Vec3(entry.to_world[3])};
    for (const uint32_t mesh : std::span(entry.source->mMeshes, entry.source->mNumMeshes))
      bounds = merge(bounds, transform_bounds(to_world, boxes[mesh]));
  }
  return bounds;
}

/// The intensity, in the file's units of length, that a colour of 1 stands for.
float unit_intensity(const ImportedFile& file, const aiLight& light, Vec3 position, const Bounds& scene) {
  const bool is_sun = light.mType == aiLightSource_DIRECTIONAL;
  if (file.was_written_by("Blender"))  // It stores watts.
    return is_sun ? 1.0f : 1.0f / (4.0f * kPi * square(static_cast<float>(file.metres())));
  // Other programs' lights do not fall off, and 1 shows a white surface as white. That is matched at the
  // middle of the scene.
  if (is_sun || scene.empty()) return kPi;
  return kPi * square(max(distance(position, scene.center()), 0.25f * length(scene.size())));
}

Json describe_light(const ImportedFile& file, const aiLight& light, float unit) {
  Json json;
  json.add("name", light.mName.C_Str())
      .add("color", to_vector(light.mColorDiffuse))
      .add("intensity", unit * kLumensPerUnit);
  if (light.mType != aiLightSource_SPOT)
    return std::move(json).add("type", light.mType == aiLightSource_DIRECTIONAL ? "directional" : "point");
  // Both angles span the whole cone. COLLADA has only one, and Assimp makes the outer one up.
  const float outer = 0.5f * (file.is_collada() ? light.mAngleInnerCone : light.mAngleOuterCone);
  const float inner = file.is_collada() ? 0.8f * outer : 0.5f * light.mAngleInnerCone;
  return std::move(json)
      .add("type", "spot")
      .add("spot", Json().add("innerConeAngle", inner).add("outerConeAngle", outer));
}

}  // namespace

void add_cameras(const ImportedFile& file, const Hierarchy& hierarchy, GlbWriter& glb) {
  for (const aiCamera* camera : std::span(file.scene().mCameras, file.scene().mNumCameras)) {
    const Hierarchy::Entry* owner = hierarchy.find(camera->mName);
    if (!owner) continue;
    const uint32_t node = add_aimed_node(*owner, to_vector(camera->mPosition), to_vector(camera->mLookAt),
                                         to_vector(camera->mUp), glb);
    glb.node(node).set("camera", glb.add("cameras", describe_camera(*camera)));
  }
}

void add_lights(const ImportedFile& file, const Hierarchy& hierarchy, GlbWriter& glb) {
  if (!file.scene().HasLights()) return;
  const Bounds bounds = world_bounds(file.scene(), hierarchy);
  for (const aiLight* light : std::span(file.scene().mLights, file.scene().mNumLights)) {
    const Hierarchy::Entry* owner = hierarchy.find(light->mName);
    // The sky does an ambient light's job.
    if (!owner || light->mType == aiLightSource_AMBIENT || light->mColorDiffuse.IsBlack()) continue;
    if (light->mType == aiLightSource_UNDEFINED || light->mType == aiLightSource_AREA)
      warn("area lights become point lights");
    const Vec3 position = to_vector(light->mPosition);
    const Vec3 direction =
        light->mType == aiLightSource_POINT ? Vec3(0, 0, -1) : to_vector(light->mDirection);
    const float unit =
        unit_intensity(file, *light, Vec3(owner->to_world * glm::dvec4(position, 1.0)), bounds);
    const uint32_t index = glb.add_light(describe_light(file, *light, unit));
    glb.extend_node(add_aimed_node(*owner, position, direction, {0, 1, 0}, glb), "KHR_lights_punctual",
                    Json().add("light", index));
  }
}

}  // namespace glimmer::converters
