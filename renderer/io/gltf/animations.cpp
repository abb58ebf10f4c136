#include "glimmer/io/gltf/animations.h"

#include <map>
#include <set>

#include "glimmer/io/file_error.h"
#include "glimmer/io/gltf/accessor.h"
#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/text.h"
#include "glimmer/math/decomposed.h"

namespace glimmer::gltf {
namespace {

/// What one clip animates.
struct ClipTracks {
  std::map<uint32_t, Track> by_node;
  std::map<std::string, PointerTrack> by_pointer;  ///< Those that are not a node's.
};

constexpr auto kNodePaths = std::to_array<TargetPath>(
    {kTargetPaths[0], kTargetPaths[1], kTargetPaths[2], kTargetPaths[3], kVisibilityPath});

Interpolation read_interpolation(const JsonView& name) {
  const auto found = std::ranges::find(kInterpolationNames, name.text("LINEAR"));
  if (found == kInterpolationNames.end()) name.fail("it is unknown");
  return static_cast<Interpolation>(found - kInterpolationNames.begin());
}

std::vector<float> read_numbers(const Document& document, const JsonView& index, size_t width) {
  const Accessor accessor(document, index, width, width);
  document.claim_memory(accessor.size(), width * sizeof(float));
  std::vector<float> numbers;
  numbers.reserve(accessor.size() * width);
  for (size_t element = 0; element < accessor.size(); ++element) {
    const Vec4 value = accessor.vector(element);
    numbers.insert(numbers.end(), &value[0], &value[0] + width);
  }
  if (!std::ranges::all_of(numbers, [](float number) { return is_finite(number); }))
    index.fail("its numbers must be finite");
  return numbers;
}

/// Each value is `elements` of the output's, which have `width` components.
Curve read_curve(const Document& document, const JsonView& sampler, size_t width, size_t elements) {
  Curve curve{read_interpolation(sampler["interpolation"]), read_numbers(document, sampler["input"], 1),
              read_numbers(document, sampler["output"], width)};
  // Some exporters repeat a time to make a jump, which does no harm.
  if (curve.times.empty() || !std::ranges::is_sorted(curve.times))
    sampler["input"].fail("there must be times, and they must rise");
  const size_t needed =
      curve.times.size() * elements * (curve.interpolation == Interpolation::CubicSpline ? 3 : 1);
  if (curve.values.size() != needed * width) {
    sampler["output"].fail("it has " + std::to_string(curve.values.size() / width) + " values, and needs " +
                           std::to_string(needed));
  }
  return curve;
}

/// Quantised rotations are not quite of unit length. A spline's are normalised once they are interpolated.
void normalize_rotations(Curve& curve) {
  if (curve.interpolation == Interpolation::CubicSpline) return;
  for (size_t first = 0; first < curve.values.size(); first += 4) {
    float* const numbers = &curve.values[first];
    const Quaternion unit = unit_rotation({numbers[0], numbers[1], numbers[2], numbers[3]});
    std::copy_n(&unit[0], 4, numbers);
  }
}

/// glTF allows no animation of a node that has a matrix, but there are such files.
NodeAnimation rest_of(const NodeTree::Entry& node) {
  if (!node.json["matrix"]) return rest_values(node.json);
  const auto [rotation, stretch, translation] = glimmer::decompose(narrow(node.to_parent));
  return {translation, rotation, {stretch[0].x, stretch[1].y, stretch[2].z}};
}

/// The error's message without the file's name, which warnings leave out.
std::string cause_of(const FileError& error, const Import& import) {
  const std::string message = error.what();
  return message.substr(std::min(single_line(import.path().string() + ": ").size(), message.size()));
}

class ClipReader {
 public:
  ClipReader(const Document& document, const NodeTree& tree, Import& import)
      : document_(document), tree_(tree), import_(import) {}

  ClipTracks read(const JsonView& animation, size_t index) {
    ClipTracks tracks;
    for (const JsonView& channel : animation["channels"].items()) read_channel(animation, channel, tracks);
    float duration = 0.0f;
    std::vector<Target> targets;
    const auto note = [&](const Curve& curve, Target target) {
      if (curve.times.empty()) return;
      duration = max(duration, curve.times.back());
      targets.push_back(std::move(target));
    };
    for (const auto& [node, track] : tracks.by_node) {
      for (const TargetPath& path : kNodePaths) note(track.*path.curve, {node, std::string(path.name)});
    }
    for (const auto& [pointer, track] : tracks.by_pointer) note(track.curve, {kNone, pointer});

    const std::string_view name = animation["name"].text("");
    const auto clip = std::make_shared<const Clip>(
        Clip{unique_name(name.empty() ? "Clip " + std::to_string(index + 1) : std::string(name)), duration,
             claim(targets)});
    for (auto& [node, track] : tracks.by_node) track.clip = clip;
    for (auto& [pointer, track] : tracks.by_pointer) track.clip = clip;
    return tracks;
  }

 private:
  /// A node and one of its paths, or else kNone and a pointer.
  using Target = std::pair<uint32_t, std::string>;

  void read_channel(const JsonView& animation, const JsonView& channel, ClipTracks& tracks) {
    const JsonView target = channel["target"];
    const auto sampler = [&] { return channel["sampler"].item_of(animation["samplers"]); };
    if (target["path"].text() != "pointer") {
      if (optional_index(target, "node"))
        read_node_channel(target["node"].index_in(document_.root()["nodes"]), target["path"].text(),
                          sampler(), tracks);
      return;
    }
    const JsonView pointer = extension_of(target, "KHR_animation_pointer")["pointer"];
    constexpr std::string_view kNodes = "/nodes/";
    std::string_view rest = pointer.text();
    if (rest.starts_with(kNodes)) {
      rest.remove_prefix(kNodes.size());
      const size_t slash = rest.find('/');
      const uint32_t node = parse_number<uint32_t>(rest.substr(0, slash)).value_or(kNone);
      if (node >= tree_.nodes.size()) pointer.fail("its node does not exist");
      return read_node_channel(node, rest.substr(slash + 1), sampler(), tracks);
    }
    document_.claim_memory(1, sizeof(PointerTrack) + rest.size());
    const size_t width = Accessor(document_, sampler()["output"], 1, 4).width();
    tracks.by_pointer[pointer.text()].curve = read_curve(document_, sampler(), width, 1);
  }

  void read_node_channel(uint32_t node, std::string_view name, const JsonView& sampler, ClipTracks& tracks) {
    const auto path = std::ranges::find(kNodePaths, name, &TargetPath::name);
    if (path == kNodePaths.end()) return import_.warn("animations of " + excerpt(name) + " are ignored");
    const size_t elements = path->curve == &Track::weights ? target_count_of(node) : 1;
    if (elements == 0)
      return import_.warn("animations of the weights of nodes without morph targets are ignored");
    document_.claim_memory(1, sizeof(Track));
    Curve& curve = tracks.by_node[node].*path->curve;
    curve = read_curve(document_, sampler, path->width, elements);
    if (path->curve == &Track::rotation) normalize_rotations(curve);
  }

  size_t target_count_of(uint32_t node) const {
    const JsonView mesh = optional_index(tree_.nodes[node].json, "mesh");
    return mesh ? morph_target_count(document_.at("meshes", mesh)) : 0;
  }

  /// Returns whether the clip plays by default, which it does unless an earlier one that plays animates the
  /// same property. Clips that do so are alternatives, such as a walk and a run.
  bool claim(const std::vector<Target>& wanted) {
    if (std::ranges::any_of(wanted, [&](const Target& target) { return claimed_.contains(target); }))
      return false;
    claimed_.insert(wanted.begin(), wanted.end());
    return true;
  }

  std::string unique_name(const std::string& name) {
    const auto [entry, is_new] = name_counts_.try_emplace(name, 1);
    std::string unique = name;
    for (bool is_free = is_new; !is_free; is_free = name_counts_.try_emplace(unique, 1).second)
      unique = name + " " + std::to_string(++entry->second);
    return unique;
  }

  const Document& document_;
  const NodeTree& tree_;
  Import& import_;
  std::set<Target> claimed_;
  std::map<std::string, uint32_t> name_counts_;
};

}  // namespace

void read_animations(const Document& document, NodeTree& tree, Import& import) {
  constexpr size_t kMaxDamaged = 16;  // Each gets a warning of its own.
  ClipReader reader(document, tree, import);
  std::map<uint32_t, std::vector<Track>> tracks;
  const JsonView animations = document.root()["animations"];
  for (size_t index = 0, damaged = 0; index < animations.size() && damaged < kMaxDamaged; ++index) {
    try {
      ClipTracks clip = reader.read(animations.item(index), index);
      for (auto& [node, track] : clip.by_node) tracks[node].push_back(std::move(track));
      for (auto& [pointer, track] : clip.by_pointer) tree.pointers.emplace(pointer, std::move(track));
    } catch (const FileError& error) {
      import.warn(cause_of(error, import) + "; that animation is left out" +
                  (++damaged == kMaxDamaged ? ", with all that follow it" : ""));
    }
  }
  for (auto& [node, own] : tracks) {
    NodeAnimation animation = rest_of(tree.nodes[node]);
    animation.tracks = std::move(own);
    animation.visible = is_visible(tree.nodes[node].json);
    tree.nodes[node].animation = std::make_shared<const NodeAnimation>(std::move(animation));
  }
}

bool moves(const Track& track) {
  return !track.translation.times.empty() || !track.rotation.times.empty() || !track.scale.times.empty();
}

bool moves(const std::shared_ptr<const NodeAnimation>& animation) {
  return animation && std::ranges::any_of(animation->tracks, [](const Track& track) { return moves(track); });
}

bool morphs(const std::shared_ptr<const NodeAnimation>& animation) {
  const auto has_weights = [](const Track& track) { return !track.weights.times.empty(); };
  return animation && std::ranges::any_of(animation->tracks, has_weights);
}

bool blinks(const std::shared_ptr<const NodeAnimation>& animation) {
  const auto has_visibility = [](const Track& track) { return !track.visible.times.empty(); };
  return animation && std::ranges::any_of(animation->tracks, has_visibility);
}

size_t morph_target_count(const JsonView& mesh) {
  size_t count = 0;
  for (const JsonView& primitive : mesh["primitives"].items())
    count = std::max(count, primitive["targets"].size());
  return count;
}

}  // namespace glimmer::gltf
