#include "glimmer/io/gltf/write/node_writer.h"

#include "glimmer/io/gltf/write/decompose.h"
#include "glimmer/io/gltf/write/rigs.h"

namespace glimmer::gltf {
namespace {

Json with_placement(Json node, const std::string& name, Vec3 translation, Vec4 rotation, Vec3 scale) {
  node.add("name", name);
  if (translation != Vec3(0.0f)) node.add("translation", translation);
  if (rotation != kNoRotation) node.add("rotation", rotation);
  if (scale != Vec3(1.0f)) node.add("scale", scale);
  return node;
}

Json write_sampler(const Curve& curve, size_t width, Output& output) {
  Json times = describe_values<float>(curve.times, ComponentCode::Float, 1, 0, output);
  times.add("min", Json::array({curve.times.front()})).add("max", Json::array({curve.times.back()}));
  return Json::object()
      .add("input", output.add("accessors", times))
      .add("output", output.add("accessors",
                                describe_values<float>(curve.values, ComponentCode::Float, width, 0, output)))
      .add("interpolation", kInterpolationNames[static_cast<size_t>(curve.interpolation)]);
}

}  // namespace

NodeWriter::Written NodeWriter::write(const std::string& name, const Transform& transform, Json content,
                                      const NodeAnimation* animation) {
  uint32_t inner = kNone;
  const auto nest = [&](Vec3 translation, Vec4 rotation, Vec3 scale) {
    const uint32_t node =
        output_.add("nodes", with_placement(std::move(content), name, translation, rotation, scale));
    content = Json::object().add("children", Json::array({node}));
    if (inner == kNone) inner = node;
    return node;
  };
  const Transform still = animation ? animation_space(transform, *animation) : transform;
  if (animation) {
    nest(animation->translation, animation->rotation, animation->scale);
    add_channels(inner, *animation, std::span(kTargetPaths).first<3>());
    if (still == Transform{}) return {inner, inner};
  }
  const Decomposition parts = decompose(still.linear);
  if (parts.inner_rotation != kNoRotation) nest(Vec3(0.0f), parts.inner_rotation, Vec3(1.0f));
  const uint32_t outer = nest(still.translation, parts.rotation, parts.scale);
  return {outer, inner};
}

uint32_t NodeWriter::write_skin(const Rig& rig, Json& content) {
  const Skeleton skeleton = skeleton_of(rig).value();
  std::map<uint32_t, std::vector<uint32_t>> children;
  std::map<uint32_t, uint32_t> nodes;
  const auto write_bone = [&](uint32_t bone, const std::string& name, const Transform& transform,
                              const NodeAnimation* animation) {
    const Written written = write(
        name, transform, Json::object().add_unless_empty("children", reversed(children[bone])), animation);
    nodes[bone] = written.inner;
    return written.outer;
  };
  for (size_t index = skeleton.bones.size(); index-- > 0;) {
    const uint32_t bone = skeleton.bones[index];
    const auto& [parent, transform, animation] = rig.bones[bone];
    children[parent].push_back(write_bone(bone, "Bone " + std::to_string(bone), transform, animation.get()));
  }
  const uint32_t holder = write_bone(skeleton.top, "Skeleton", skeleton.to_mesh, nullptr);

  Json joints = Json::array();
  for (const Joint& joint : rig.joints) joints.push(nodes.at(joint.bone));
  content.add("skin",
              output_.add("skins", Json::object()
                                       .add("joints", joints)
                                       .add("inverseBindMatrices", write_inverse_binds(rig, output_))));
  return holder;
}

void NodeWriter::animate_weights_of(uint32_t node, const Rig& rig) {
  const NodeAnimation* animation = rig.bones[rig.mesh_bone].animation.get();
  if (animation && !rig.weights.empty()) add_channels(node, *animation, std::span(kTargetPaths).last<1>());
}

void NodeWriter::write_animations(std::vector<Clip> clips) {
  std::ranges::stable_partition(clips, &Clip::plays_by_default);
  for (const Clip& clip : clips) {
    const auto found = animations_.find(clip.name);
    if (found == animations_.end()) continue;
    const auto& [channels, samplers] = found->second;
    output_.add("animations",
                Json::object().add("name", clip.name).add("channels", channels).add("samplers", samplers));
  }
}

void NodeWriter::add_channels(uint32_t node, const NodeAnimation& animation,
                              std::span<const TargetPath> paths) {
  for (const Track& track : animation.tracks) {
    for (const TargetPath& path : paths) {
      const Curve& curve = track.*path.curve;
      if (curve.times.empty()) continue;
      const auto [sampler, is_new] = samplers_.try_emplace(&curve);
      if (is_new) sampler->second = Json::printed(write_sampler(curve, path.width, output_));
      auto& [channels, samplers] = animations_[track.clip->name];
      channels.push(
          Json::printed(Json::object()
                            .add("sampler", samplers.push(sampler->second))
                            .add("target", Json::object().add("node", node).add("path", path.name))));
    }
  }
}

Json reversed(const std::vector<uint32_t>& indices) {
  Json array = Json::array();
  for (size_t index = indices.size(); index > 0; --index) array.push(indices[index - 1]);
  return array;
}

}  // namespace glimmer::gltf
