#include "saving.h"

#include "glimmer/scene/grid.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

bool same_pixels(const AnyImage& a, const AnyImage& b) {
  const auto equals_b = [&]<class Typed>(const Typed& image) {
    return image.size == std::get<Typed>(b).size && image.pixels == std::get<Typed>(b).pixels;
  };
  return a.index() == b.index() && std::visit(equals_b, a);
}

/// For lights and backdrops, which hold an image by its address.
template <class Holder>
bool same_but_for_address(Holder a, const Holder& b, std::shared_ptr<const AnyImage> Holder::* image) {
  if (a.*image && b.*image && same_pixels(*(a.*image), *(b.*image))) a.*image = b.*image;
  return a == b;
}

bool same_declared_grid(const Grid& a, const Grid& b) {
  return a.declared() && b.declared() && *a.declared() == *b.declared() && a.placement == b.placement;
}

bool same_geometry(const Geometry& a, const Geometry& b) {
  if (a.as<Scan>()) return a.primitive_count() == b.primitive_count() && a.bounds() == b.bounds();
  if (a.as<ShapeSet>())
    return b.as<ShapeSet>() && *a.as<ShapeSet>() == *b.as<ShapeSet>() && a.shape_colors() == b.shape_colors();
  if (a.as<VoxelTree>())
    return b.as<VoxelTree>() && std::ranges::equal(a.as<VoxelTree>()->voxels(), b.as<VoxelTree>()->voxels());
  if (a.as<Grid>()) return b.as<Grid>() && same_declared_grid(*a.as<Grid>(), *b.as<Grid>());
  const auto all = [](const Mesh& m) {
    return std::tie(m.positions, m.triangles, m.normals, m.tangents, m.colors, m.uvs);
  };
  return b.as<Mesh>() && all(*a.as<Mesh>()) == all(*b.as<Mesh>());
}

struct Comparison {
  const Scene& a;
  const Scene& b;

  bool same_materials(uint32_t in_a, uint32_t in_b) const {
    if (in_a == kNone || in_b == kNone) return in_a == in_b;
    Material first = a.materials[in_a];
    const Material& second = b.materials[in_b];
    for (size_t slot = 0; slot < kTextureSlotCount; ++slot) {
      uint32_t& index = first.parameters.textures[slot].texture;
      const uint32_t other = second.parameters.textures[slot].texture;
      if (index == kNone || other == kNone) continue;
      const Texture& one = a.textures[index];
      const Texture& two = b.textures[other];
      if (one.name == two.name && one.sampling == two.sampling && same_pixels(*one.image, *two.image))
        index = other;
    }
    return first == second;
  }

  bool same_nodes(uint32_t in_a, uint32_t in_b) const {
    if (in_a == kNone || in_b == kNone) return in_a == in_b;
    const Node& one = a.nodes[in_a];
    const Node& two = b.nodes[in_b];
    if (one.name != two.name || one.transform != two.transform || one.hidden != two.hidden) return false;
    if (one.visibility != two.visibility || one.origin != two.origin) return false;
    if (one.end_transform != two.end_transform || !one.animation != !two.animation) return false;
    if ((one.light == kNone) != (two.light == kNone) || (one.geometry == kNone) != (two.geometry == kNone))
      return false;
    return (one.light == kNone ||
            same_but_for_address(a.lights[one.light], b.lights[two.light], &PunctualLight::profile)) &&
           (one.geometry == kNone ||
            same_geometry(*a.geometries[one.geometry], *b.geometries[two.geometry])) &&
           same_materials(one.material, two.material) && same_nodes(one.parent, two.parent);
  }

  bool same_variants(const MaterialVariant& one, const MaterialVariant& two) const {
    const auto is_in_two = [&](MaterialVariant::Assignment first) {
      return std::ranges::any_of(two.assignments, [&](MaterialVariant::Assignment second) {
        return same_nodes(first.node, second.node) && same_materials(first.material, second.material);
      });
    };
    return one.name == two.name && one.assignments.size() == two.assignments.size() &&
           std::ranges::all_of(one.assignments, is_in_two);
  }
};

void expect_same_environment(Environment a, const Environment& b) {
  if (a.image && b.image && same_pixels(*a.image, *b.image)) a.image = b.image;
  EXPECT_TRUE(a == b) << "the environments differ";
}

}  // namespace

void expect_same_scene(const Scene& a, const Scene& b) {
  const Comparison comparison{a, b};
  ASSERT_EQ(a.nodes.size(), b.nodes.size());
  std::vector<bool> paired(b.nodes.size());
  for (uint32_t node = 0; node < a.nodes.size(); ++node) {
    uint32_t other = 0;
    while (other < paired.size() && (paired[other] || !comparison.same_nodes(node, other))) ++other;
    ASSERT_LT(other, paired.size()) << "the node '" << a.nodes[node].name << "' has no equal";
    paired[other] = true;
  }
  ASSERT_EQ(a.variants.size(), b.variants.size());
  for (uint32_t index = 0; index < a.variants.size(); ++index) {
    EXPECT_TRUE(comparison.same_variants(a.variants[index], b.variants[index])) << a.variants[index].name;
  }
  expect_same_environment(a.environment, b.environment);
  EXPECT_TRUE(a.camera == b.camera && a.cameras == b.cameras);
  EXPECT_TRUE(a.camera_paths == b.camera_paths && a.playback == b.playback);
  EXPECT_TRUE(a.paths == b.paths && a.display == b.display && a.output == b.output &&
              same_but_for_address(a.backdrop, b.backdrop, &Backdrop::image));
}

Saving::Saving() { fs::copy(GLIMMER_SOURCE_DIR "/tests/io/glimmer/version1", folder.path()); }

void Saving::replace_in(const std::string& name, std::string_view from, std::string_view to) const {
  folder.write(name, replaced(text_of(name), from, to));
}

OpenedScene Saving::open_text(const std::string& sections) const {
  return open_scene(folder.write("a.glimmer", "{\"glimmer\": 1,\n" + sections + "}"));
}

OpenedScene Saving::round_trip(const OpenedScene& opened, const std::string& name) const {
  save_scene(at(name), opened.scene, opened.provenance);
  const std::string text = text_of(name);
  SCOPED_TRACE(text.substr(0, 6000));
  OpenedScene reopened = open_scene(at(name));
  expect_same_scene(opened.scene, reopened.scene);
  save_scene(at(name), reopened.scene, reopened.provenance);
  EXPECT_EQ(text_of(name), text);
  return reopened;
}

}  // namespace glimmer
