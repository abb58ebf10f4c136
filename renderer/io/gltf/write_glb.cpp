#include "glimmer/io/gltf/write_glb.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/gltf/write/bake.h"
#include "glimmer/io/gltf/write/parts.h"
#include "glimmer/scene/derived/derived_geometry.h"
#include "glimmer/scene/hierarchy.h"
#include "glimmer/scene/property_animation.h"

namespace glimmer {
namespace gltf {
namespace {

Json root_extensions(const Scene& scene, Output& output) {
  Json extensions = Json::object();
  if (!scene.lights.empty())
    extensions.add(output.use("KHR_lights_punctual"),
                   Json::object().add("lights", write_lights(scene, output)));
  if (!scene.variants.empty()) {
    Json variants = Json::array();
    for (const MaterialVariant& variant : scene.variants)
      variants.push(Json::object().add("name", variant.name));
    extensions.add(output.use("KHR_materials_variants"), Json::object().add("variants", variants));
  }
  return extensions;
}

/// KHR_node_visibility could keep them, but a reader that lacks it would show them.
void drop_hidden_nodes(Scene& scene, Output& output) {
  std::vector<uint32_t> hidden;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    if (scene.nodes[index].hidden) hidden.push_back(index);
  }
  if (hidden.empty()) return;
  rearrange_nodes(scene, hidden);
  output.warn("hidden objects are left out");
}

void warn_of_lost_motion(const Scene& scene, Output& output) {
  if (!scene.camera_paths.empty()) output.warn("camera paths are left out");
  if (scene.playback.turntable.kind != TurntableKind::None) output.warn("the turntable is left out");
  if (has_animated_properties(scene))
    output.warn("the animation of materials, lights and visibility is left out");
  if (scene.playback.time.value_or(0.0f) != 0.0f) output.warn("the time is left out, so models open at rest");
  const auto has_end = [](const Node& node) { return node.end_transform.has_value(); };
  if (scene.camera.motion != CameraMotion{} || std::ranges::any_of(scene.nodes, has_end))
    output.warn("what moves while the shutter is open is written where it starts");
}

/// glTF has no media. A shape that only bounds one would be read back as an opaque surface, so it is dropped.
void drop_media(Scene& scene, Output& output) {
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) {
    const Node& node = scene.nodes[index];
    if (node.geometry == kNone) continue;
    const MaterialParameters& material = scene.materials[node.material].parameters;
    if (material.medium_only || scene.geometries[node.geometry]->as<Grid>()) {
      scene.nodes.edit(index).geometry = kNone;
      output.warn("fog and grids are left out, as glTF has none");
    } else if (material.has_medium() && material.is_solid()) {
      output.warn("solids lose the media that scatter within them");
    }
  }
}

/// A model is opened under the sky, unless it says that it has no environment.
Json describe_asset(const Scene& scene) {
  Json asset = Json::object();
  asset.add("version", "2.0").add("generator", "Glimmer");
  if (scene.environment.kind == EnvironmentKind::None)
    asset.add("extras", Json::object().add("environment", "none"));
  return asset;
}

std::string encode(Scene scene, Output& output) {
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) check_node(scene, index);
  for (uint32_t index = 0; index < scene.materials.size(); ++index) check_material(scene, index);
  scene = DerivedGeometry().apply(std::move(scene));
  drop_hidden_nodes(scene, output);
  warn_of_lost_motion(scene, output);
  drop_media(scene, output);
  bake_textures(scene, output);
  if (scene.camera.panoramic) output.warn("a panorama's camera becomes an ordinary one");
  // The sky is what a model file is given when it is opened.
  if (scene.environment.kind != EnvironmentKind::None && scene.environment.kind != EnvironmentKind::Sky)
    output.warn("the environment is left out, as glTF has none");

  write_materials(scene, output);
  const Json roots = write_nodes(scene, write_meshes(scene, output), output);
  Json root = Json::object();
  root.add("asset", describe_asset(scene))
      .add("scene", output.add("scenes", Json::object().add("nodes", roots)))
      .add_unless_empty("extensions", root_extensions(scene, output));
  return output.to_glb(std::move(root));
}

}  // namespace
}  // namespace gltf

std::vector<std::string> write_glb(const std::filesystem::path& path, const Scene& scene) {
  check_writable(path);
  gltf::Output output;
  std::string bytes;
  try {
    bytes = gltf::encode(scene, output);
  } catch (const std::bad_alloc&) {
    throw FileError(path, "there is not enough memory to write it");
  } catch (const std::exception& error) {
    throw FileError(path, error.what());
  }
  write_file_atomically(path, bytes);
  return output.warnings();
}

}  // namespace glimmer
