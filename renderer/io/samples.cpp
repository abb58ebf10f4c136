#include "glimmer/io/samples.h"

#include "glimmer/io/glimmer/reader/loader.h"

namespace glimmer {

namespace embedded {
std::string_view showcase();
std::string_view cornell_box();
std::string_view spheres();
std::string_view island();
std::string_view cloud();
std::string_view pool();
std::string_view materials();
}  // namespace embedded

namespace {

constexpr auto kSamples = std::to_array<SampleScene>({
    {"showcase", "Metal, glass, glaze and marble in a studio", make_showcase},
    {"cornell-box", "A red and a green wall, two blocks and a ceiling light", make_cornell_box},
    {"spheres", "A field of some 490 diffuse, metal and glass spheres", make_sphere_field},
    {"island", "Voxels of stone, glass, gold and light, at dusk", make_island},
    {"cloud", "Cumulus clouds in low sunlight", make_cloud},
    {"pool", "Caustics of rippled water and cut glass in the sun", make_pool},
});

Scene read_sample(std::string_view text, const std::filesystem::path& name) {
  native::Loader loader;
  return native::read_scene({parse_json(text, name)}, name, loader).scene;
}

}  // namespace

std::span<const SampleScene> sample_scenes() { return kSamples; }

const SampleScene* find_sample_scene(std::string_view name) {
  const auto* found = std::ranges::find(kSamples, name, &SampleScene::name);
  return found == kSamples.end() ? nullptr : found;
}

Scene make_showcase() { return read_sample(embedded::showcase(), "showcase.glimmer"); }
Scene make_cornell_box() { return read_sample(embedded::cornell_box(), "cornell-box.glimmer"); }
Scene make_sphere_field() { return read_sample(embedded::spheres(), "spheres.glimmer"); }
Scene make_island() { return read_sample(embedded::island(), "island.glimmer"); }
Scene make_cloud() { return read_sample(embedded::cloud(), "cloud.glimmer"); }
Scene make_pool() { return read_sample(embedded::pool(), "pool.glimmer"); }
Scene make_material_library() { return read_sample(embedded::materials(), "materials.glimmer"); }

}  // namespace glimmer
