#include "glimmer/scene/samples/samples.h"

namespace glimmer {
namespace {

constexpr auto kSamples = std::to_array<SampleScene>({
    {"showcase", "Metal, glass, glaze and marble in a studio", make_showcase},
    {"cornell-box", "A red and a green wall, two blocks and a ceiling light", make_cornell_box},
    {"spheres", "A field of some 490 diffuse, metal and glass spheres", make_sphere_field},
});

}  // namespace

std::span<const SampleScene> sample_scenes() { return kSamples; }

const SampleScene* find_sample_scene(std::string_view name) {
  const auto* found = std::ranges::find(kSamples, name, &SampleScene::name);
  return found == kSamples.end() ? nullptr : found;
}

}  // namespace glimmer
