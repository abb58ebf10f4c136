// MagicaVoxel's scene graph as nodes.
#include <fmt/format.h>

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/text.h"
#include "glimmer/io/voxels/vox_models.h"
#include "glimmer/io/voxels/voxels.h"

namespace glimmer {
namespace vox {
namespace {

constexpr size_t kDeepestGraph = 512;
constexpr size_t kMaxPlacements = size_t{1} << 20;  ///< Groups that share children can ask for any number.

class GraphWalker {
 public:
  GraphWalker(const File& file, Import& import) : file_(file), import_(import), models_(file, import) {}

  void add_scene() {
    const std::string name = without_gzip_extension(import_.path()).stem();
    if (!file_.graph.empty()) return visit(0, kNone, name);
    if (file_.models.size() == 1) return add_model({.name = name}, 0);
    import_.warn("its models are the frames of an animation, so all but the first are hidden");
    for (uint32_t model = 0; model < file_.models.size(); ++model)
      add_model({.name = fmt::format("Frame {}", model + 1), .hidden = model > 0}, model);
  }

 private:
  /// A transform and the group or shape below it are one object in MagicaVoxel's outline, and one node here.
  void visit(int32_t id, uint32_t parent, std::string_view fallback_name = {}) {
    const GraphNode& top = file_.graph.at(id);
    enter(id, top.place);
    const bool wraps = top.is_transform && !file_.graph.at(top.children[0]).is_transform;
    const GraphNode& content = wraps ? file_.graph.at(top.children[0]) : top;
    Node node{.name = single_line(top.name.empty() ? fallback_name : top.name),
              .parent = parent,
              .transform = top.transform,
              .hidden = top.hidden || content.hidden || file_.hidden_layers.contains(top.layer)};
    if (node.name.empty()) node.name = content.model == kNone ? "Group" : "Model";
    if (content.model != kNone) {
      add_model(std::move(node), content.model);
    } else {
      const uint32_t group = import_.add_node(std::move(node));
      for (const int32_t child : content.children) visit(child, group);
    }
    ancestors_.pop_back();
  }

  void enter(int32_t id, const ByteReader& place) {
    if (std::ranges::count(ancestors_, id) > 0) place.fail(fmt::format("node {} is part of itself", id));
    if (ancestors_.size() == kDeepestGraph || import_.scene().nodes.size() >= kMaxPlacements)
      place.fail(fmt::format("the limits are {} nodes, nested {} deep", kMaxPlacements, kDeepestGraph));
    ancestors_.push_back(id);
  }

  void add_model(Node node, uint32_t model) {
    const std::vector<Part>& parts = models_.parts_of(model);
    if (parts.size() == 1) {
      node.geometry = parts[0].geometry;
      node.material = parts[0].material;
    }
    const uint32_t group = import_.add_node(std::move(node));
    if (parts.size() == 1) return;
    for (const auto [geometry, material] : parts) {
      import_.add_node({.name = import_.scene().materials[material].name,
                        .parent = group,
                        .geometry = geometry,
                        .material = material});
    }
  }

  const File& file_;
  Import& import_;
  Models models_;
  std::vector<int32_t> ancestors_;
};

}  // namespace
}  // namespace vox

void read_vox(std::string_view bytes, Import& import) {
  const vox::File file = vox::parse_file(bytes, import);
  vox::GraphWalker(file, import).add_scene();
}

}  // namespace glimmer
