#include "glimmer/film/film.h"

#include <algorithm>

#include "glimmer/device/launch.h"
#include "glimmer/film/snapshot.h"
#include "glimmer/math/hash.h"
#include "kernels.h"
#include "support/devices.h"

namespace glimmer::test {
namespace {

GLIMMER_ON_EACH_DEVICE(Splats);

/// The picture of a one-pixel film that has four samples of grey 1, and these splats.
Vec3 pixel_with_splats(const Device& device, const std::vector<Vec3>& lights) {
  Film film;
  film.reset(device, {1, 1}, {.splats = true});
  film.light.pixels.set(0, {glm::dvec3(4.0), 4, 4.0f});
  film.light.samples = 4;
  const Buffer on_device(device, lights);
  launch(device, lights.size(), AddSplats{on_device.span(), film.splats.pixels.span()});
  return read_film(film, 0).passes.at(PassId::Light).pixels[0];
}

TEST_P(Splats, AddUpToTheSameInAnyOrder) {
  Random random(1);
  std::vector<Vec3> lights(100'000);
  glm::dvec3 total(0.0);
  for (Vec3& light : lights) {
    light = {random.uniform(), std::exp(random.uniform(-12.0f, 8.0f)), 1e-5f};
    total += light;
  }
  const Vec3 pixel = pixel_with_splats(device(), lights);
  for (int channel = 0; channel < 3; ++channel)
    EXPECT_NEAR(pixel[channel] / (1.0 + total[channel] / 4), 1.0, 1e-4);
  std::ranges::sort(lights, {}, [](Vec3 light) { return light.y; });
  EXPECT_EQ(pixel_with_splats(device(), lights), pixel);
}

TEST_P(Splats, ThatAreNegativeOrNotNumbersAddNothing) {
  EXPECT_EQ(pixel_with_splats(device(), {{-1.0f, NAN, 2.0f}}), Vec3(1.0f, 1.0f, 1.5f));
}

FilmSnapshot snapshot_of(uint32_t first, uint32_t end, float value) {
  FloatImage image({1, 1});
  image.pixels[0] = Vec4(value);
  return {end - first, end, {{PassId::Light, image}, {PassId::Albedo, image}}};
}

TEST(Snapshots, MergeEachPassByItsRuleInEitherOrder) {
  const FilmSnapshot early = snapshot_of(0, 6, 1.0f);
  const FilmSnapshot late = snapshot_of(6, 8, 5.0f);
  for (auto [merged, other] : {std::pair(early, late), std::pair(late, early)}) {
    merged.merge(other);
    EXPECT_EQ(merged.samples, 8u);
    EXPECT_EQ(merged.end_sample, 8u);
    EXPECT_EQ(merged.passes.at(PassId::Light).pixels[0], Vec4(2.0f));
    EXPECT_EQ(merged.passes.at(PassId::Albedo).pixels[0], Vec4(5.0f));
  }
}

TEST(Snapshots, WithOtherPassesDoNotMerge) {
  FilmSnapshot plain = snapshot_of(0, 6, 1.0f);
  plain.passes.erase(PassId::Albedo);
  EXPECT_THROW(plain.merge(snapshot_of(6, 8, 5.0f)), std::invalid_argument);
}

}  // namespace
}  // namespace glimmer::test
