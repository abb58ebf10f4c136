#include <functional>
#include <set>

#include "assimp/parts.h"
#include "common/protocol.h"
#include "glimmer/math/decomposed.h"
#include "glimmer/scene/animation.h"

namespace glimmer::converters {
namespace {

aiVector3D between(const aiVector3D& a, const aiVector3D& b, float share) { return a + share * (b - a); }

aiQuaternion between(const aiQuaternion& a, const aiQuaternion& b, float share) {
  aiQuaternion result;
  aiQuaternion::Interpolate(result, a, b, share);
  return result.Normalize();
}

/// Leaves `value` as it is if there are no keys.
template <class Key, class Value>
void sample_keys(std::span<Key> keys, double time, Value& value) {
  if (keys.empty()) return;
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::mTime);
  if (next == keys.begin() || next == keys.end()) {
    value = (next == keys.begin() ? keys.front() : keys.back()).mValue;
    return;
  }
  const Key& last = *(next - 1);
  value = between(last.mValue, next->mValue,
                  static_cast<float>((time - last.mTime) / (next->mTime - last.mTime)));
}

glm::dmat4 channel_at(const aiNodeAnim& channel, const aiNode& node, double time) {
  aiVector3D scale;
  aiQuaternion rotation;
  aiVector3D translation;
  node.mTransformation.Decompose(scale, rotation, translation);
  sample_keys(std::span(channel.mScalingKeys, channel.mNumScalingKeys), time, scale);
  sample_keys(std::span(channel.mRotationKeys, channel.mNumRotationKeys), time, rotation);
  sample_keys(std::span(channel.mPositionKeys, channel.mNumPositionKeys), time, translation);
  // Assimp's own constructor would scale after turning.
  const Transform pose =
      compose(to_vector(translation), {rotation.x, rotation.y, rotation.z, rotation.w}, to_vector(scale));
  glm::dmat4 matrix(pose.linear);
  matrix[3] = glm::dvec4(pose.translation, 1.0);
  return matrix;
}

/// Its translation, rotation and scale. Shear is lost.
std::tuple<Vec3, Quaternion, Vec3> split_pose(const glm::dmat4& pose) {
  const auto [rotation, stretch, translation] = decompose(Transform{Mat3(pose), Vec3(pose[3])});
  return {translation, rotation, {stretch[0].x, stretch[1].y, stretch[2].z}};
}

void add_key_times(const aiNodeAnim& channel, std::set<double>& times) {
  const auto add = [&](auto keys) {
    for (const auto& key : keys) times.insert(key.mTime);
  };
  add(std::span(channel.mScalingKeys, channel.mNumScalingKeys));
  add(std::span(channel.mRotationKeys, channel.mNumRotationKeys));
  add(std::span(channel.mPositionKeys, channel.mNumPositionKeys));
}

class ClipWriter {
 public:
  ClipWriter(const ImportedFile& file, const aiAnimation& clip, GlbWriter& glb)
      : file_(file), clip_(clip), glb_(glb) {
    for (const aiNodeAnim* channel : std::span(clip.mChannels, clip.mNumChannels))
      by_node_.emplace(channel->mNodeName.C_Str(), channel);
    for (const aiMeshMorphAnim* channel : std::span(clip.mMorphMeshChannels, clip.mNumMorphMeshChannels)) {
      const std::string_view name = channel->mName.C_Str();
      morphs_by_node_.emplace(name.substr(0, name.rfind('*')), channel);  // FBX's end in a mesh's number.
    }
  }

  void add_motion(const Hierarchy::Entry& entry, const Hierarchy::Entry& parent) {
    std::set<double> ticks = key_times(entry);
    if (entry.compensator == kNone)
      return add_poses(entry.node, ticks, [&](double time) { return pose_at(entry, time); });
    ticks.merge(key_times(parent));
    const auto both = [&](double time) {
      return compensate_scale(pose_at(entry, time), pose_at(parent, time));
    };
    add_poses(entry.compensator, ticks, [&](double time) { return both(time).first; });
    add_poses(entry.node, ticks, [&](double time) { return both(time).second; });
  }

  void add_morphing(const Hierarchy::Entry& entry) {
    const auto found = morphs_by_node_.find(entry.source->mName.C_Str());
    const size_t count = morph_target_count(file_.scene(), *entry.source);
    if (found == morphs_by_node_.end() || count == 0 || found->second->mNumKeys == 0) return;
    // A key names only the targets that have one at its time, so each is interpolated by its own keys.
    std::vector<std::vector<aiVectorKey>> curves(count);
    std::set<double> ticks;
    for (const aiMeshMorphKey& key : std::span(found->second->mKeys, found->second->mNumKeys)) {
      ticks.insert(key.mTime);
      for (uint32_t index = 0; index < key.mNumValuesAndWeights; ++index) {
        if (key.mValues[index] < count)
          curves[key.mValues[index]].emplace_back(key.mTime,
                                                  aiVector3D(static_cast<float>(key.mWeights[index])));
      }
    }
    std::vector<float> weights;
    for (const double time : ticks) {
      for (std::vector<aiVectorKey>& curve : curves) {
        aiVector3D weight;
        sample_keys(std::span(curve), time, weight);
        weights.push_back(weight.x);
      }
    }
    add_channel(entry.content, "weights", add_times(ticks), glb_.add_floats(weights));
  }

  void finish(const std::string& name) && {
    if (channels_.empty()) return;
    glb_.add(
        "animations",
        Json().add("name", name).add("channels", std::move(channels_)).add("samplers", std::move(samplers_)));
  }

 private:
  double ticks_per_second() const { return clip_.mTicksPerSecond > 0.0 ? clip_.mTicksPerSecond : 30.0; }

  const aiNodeAnim* channel_of(const aiNode& node) const {
    const auto found = by_node_.find(node.mName.C_Str());
    return found == by_node_.end() ? nullptr : found->second;
  }

  std::set<double> key_times(const Hierarchy::Entry& entry) const {
    constexpr double kStepsPerSecond = 30.0;
    constexpr double kMostSteps = 20'000;
    std::set<double> times;
    for (const aiNode* link : entry.chain) {
      if (const aiNodeAnim* channel = channel_of(*link)) add_key_times(*channel, times);
    }
    if (times.empty() || channel_of(*entry.source)) return times;
    // A turn about a pivot follows an arc, which its keys alone would make a straight line.
    const double first = *times.begin();
    const double span = *times.rbegin() - first;
    const auto steps = static_cast<size_t>(std::min(span / ticks_per_second() * kStepsPerSecond, kMostSteps));
    if (times.size() > steps / 2) return times;
    for (size_t step = 1; step < steps; ++step) times.insert(first + span * step / steps);
    return times;
  }

  glm::dmat4 pose_at(const Hierarchy::Entry& entry, double time) const {
    // A channel for the node itself is its whole transform, even if Assimp has also given it helpers.
    if (const aiNodeAnim* whole = channel_of(*entry.source)) return channel_at(*whole, *entry.source, time);
    glm::dmat4 pose(1.0);
    for (const aiNode* link : entry.chain) {
      const aiNodeAnim* channel = channel_of(*link);
      pose *= channel ? channel_at(*channel, *link, time) : to_matrix(link->mTransformation);
    }
    return pose;
  }

  void add_poses(uint32_t node, const std::set<double>& ticks, const std::function<glm::dmat4(double)>& at) {
    if (ticks.empty()) return;
    std::vector<Vec3> translations;
    std::vector<Vec4> rotations;
    std::vector<Vec3> scales;
    for (const double time : ticks) {
      const auto [translation, rotation, scale] = split_pose(at(time));
      translations.push_back(translation);
      rotations.push_back(rotation);
      scales.push_back(scale);
    }
    const uint32_t times = add_times(ticks);
    add_channel(node, "translation", times, glb_.add_floats(translations));
    add_channel(node, "rotation", times, glb_.add_floats(rotations));
    add_channel(node, "scale", times, glb_.add_floats(scales));
  }

  uint32_t add_times(const std::set<double>& ticks) {
    std::vector<float> seconds;
    seconds.reserve(ticks.size());
    for (const double tick : ticks) seconds.push_back(static_cast<float>(tick / ticks_per_second()));
    return glb_.add_floats(seconds);
  }

  void add_channel(uint32_t node, const char* path, uint32_t times, uint32_t values) {
    channels_.push(Json()
                       .add("sampler", samplers_.push(Json().add("input", times).add("output", values)))
                       .add("target", Json().add("node", node).add("path", path)));
  }

  const ImportedFile& file_;
  const aiAnimation& clip_;
  GlbWriter& glb_;
  std::map<std::string_view, const aiNodeAnim*> by_node_;
  std::map<std::string_view, const aiMeshMorphAnim*> morphs_by_node_;
  Json channels_;
  Json samplers_;
};

}  // namespace

void add_animations(const ImportedFile& file, const Hierarchy& hierarchy, GlbWriter& glb) {
  for (size_t clip = 0; clip < file.scene().mNumAnimations; ++clip) {
    report_progress("converting animation");
    ClipWriter writer(file, *file.scene().mAnimations[clip], glb);
    for (const Hierarchy::Entry& entry : hierarchy.entries()) {
      writer.add_motion(entry, hierarchy.entries()[entry.parent]);
      writer.add_morphing(entry);
    }
    std::move(writer).finish(file.clip_name(clip));
  }
}

}  // namespace glimmer::converters
