// The guide's samplers against the densities that they claim.
#include <gtest/gtest.h>

#include "chi_square.h"
#include "glimmer/integrator/guiding/cell_tree_builder.h"
#include "glimmer/integrator/stages/scatterer.h"

namespace glimmer {
namespace {

/// Fits it to uneven weights, of which some are zero, and returns those.
template <uint32_t Side>
std::vector<double> fit_at_random(Histogram<Side>& histogram) {
  Random random(Side);
  std::vector<double> chances;
  typename Histogram<Side>::Weights sums;
  double total = 0.0;
  for (uint32_t row = 0; row < Side; ++row) {
    typename Histogram<Side>::Weights weights;
    for (float& weight : weights) {
      weight = row == 3 ? 0.0f : square(max(random.uniform(-0.3f, 1.0f), 0.0f));
      total += chances.emplace_back(weight);
    }
    sums[row] = histogram.fit_row(row, weights);
  }
  histogram.fit_rows(sums);
  for (double& chance : chances) chance /= total;
  return chances;
}

/// A field of one cell, and its advice to a diffuse surface.
struct OneCell {
  CellTreeBuilder builder;
  std::array<GuideCell, CellAddress::kFacings> cells{};
  PathRadiance path{};
  LocalGuide guide;

  OneCell() {
    for (GuideCell& cell : cells) {
      fit_at_random(cell.directions);
      fit_at_random(cell.lights);
      cell.summary = {.radiance = 1.0f, .indirect = 1.0f, .share = 0.7f};
    }
    guide = {{.tree = {.links = builder.links().data()}, .cells = cells.data()},
             {Vec3(1.0f), Vec3(0.0f), 1.0f, 1.0f},
             path};
  }
};

TEST(Histogram, SamplesFollowItsWeightsAndItsDensity) {
  DirectionHistogram histogram;
  const std::vector<double> chances = fit_at_random(histogram);
  std::vector<double> counts(chances.size());
  std::vector<double> claimed(chances.size());
  Random random(1);
  for (uint32_t draw = 0; draw < kDraws; ++draw) {
    const auto [point, density] = histogram.sample(random.uniform2());
    ++counts[DirectionHistogram::bin_of(point)];
    ASSERT_EQ(density, histogram.density(DirectionHistogram::bin_of(point)));
  }
  for (uint32_t bin = 0; bin < chances.size(); ++bin) {
    claimed[bin] = histogram.density(bin) / DirectionHistogram::kBins;
    ASSERT_GT(claimed[bin], 0.0);
    ASSERT_NEAR(claimed[bin], chances[bin], 1e-5);
  }
  EXPECT_LT(deviations(counts, claimed), 4.0);
}

TEST(LocalGuide, DirectionsMixedWithAMaterialsFollowTheirDensity) {
  const OneCell field;
  const PrincipledBsdf bsdf({.roughness = 0.6f, .diffuse_transmission = 0.3f, .thin_walled = true},
                            normalize(Vec3(1, 0, 2)), albedo_tables());
  const auto sample = [&](Random& random) {
    Vec2 u = random.uniform2();
    return field.guide.takes(u.x) ? field.guide.sample(u) : bsdf.sample(random.uniform(), u).direction;
  };
  const auto pdf = [&](Vec3 wi) { return field.guide.mixed_pdf(wi, bsdf.evaluate(wi, wi.z < 0.0f).pdf); };
  EXPECT_LT(chi_square_deviations(sample, pdf), 4.0);
}

TEST(LocalGuide, SteeredLightNumbersHaveTheDensityThatItGives) {
  constexpr uint32_t kSide = LightHistogram::kSide;
  const OneCell field;
  const std::array<LightSource, 100> sources{};
  // Those of a map alone, of a few lights, and of many.
  const std::vector<std::pair<size_t, std::function<Vec2(const LightDraw&)>>> steered_numbers{
      {0, [](const LightDraw& draw) { return Vec2(draw.point.y, draw.point.x); }},
      {2, [](const LightDraw& draw) { return Vec2(draw.choice.x, draw.point.x); }},
      {100, [](const LightDraw& draw) { return Vec2(draw.choice.x, glm::fract(draw.choice.x * kSide)); }}};
  for (const auto& [count, numbers_of] : steered_numbers) {
    const Lights lights{.local = {.sources = std::span(sources).first(count)}};
    std::vector<double> counts(LightHistogram::kBins);
    std::vector<double> chances(counts.size());
    std::vector<double> of_second_choice(kSide);
    Random random(2);
    for (uint32_t index = 0; index < kDraws; ++index) {
      const LightDraw draw = field.guide.steer({random.uniform2(), random.uniform2()}, lights);
      const uint32_t bin = LightHistogram::bin_of(numbers_of(draw));
      ++counts[bin];
      chances[bin] += (draw.density / LightHistogram::kBins - chances[bin]) / counts[bin];
      ++of_second_choice[static_cast<size_t>(draw.choice.y * kSide)];
    }
    EXPECT_LT(deviations(counts, chances), 4.0) << count << " lights";
    EXPECT_LT(deviations(of_second_choice, std::vector(kSide, 1.0 / kSide)), 4.0) << count << " lights";
  }
}

TEST(CellTree, DividesWherePointsCrowdAtAnyScale) {
  for (const float scale : {1e-4f, 1.0f, 1e6f}) {
    CellTreeBuilder builder(200);
    const Vec3 up(0, 1, 0);
    const auto cell_at = [&](Vec3 position, Vec3 normal) {
      const CellTree tree{.links = builder.links().data()};
      return tree.find(tree.address(scale * position, normal));
    };
    Random random(3);
    for (int epoch = 0; epoch < 12; ++epoch) {
      std::vector<uint32_t> visits(builder.links().size());
      for (int point = 0; point < 2000; ++point)
        ++visits[cell_at(1.0f + random.uniform3(-0.05f, 0.05f), up).link];
      builder.grow(visits);
    }
    EXPECT_LE(builder.cell_count(), 200u);
    EXPECT_NE(cell_at(Vec3(0.97f), up).cell, cell_at(Vec3(1.03f), up).cell);
    EXPECT_LT(cell_at(Vec3(1.0f), -up).cell, CellAddress::kFacings);
    EXPECT_LT(cell_at(Vec3(-1.0f), up).cell, CellAddress::kFacings);
  }
}

}  // namespace
}  // namespace glimmer
