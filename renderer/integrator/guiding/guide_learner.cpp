#include "glimmer/integrator/guiding/guide_learner.h"

#include <algorithm>
#include <bit>

#include "glimmer/device/launch.h"
#include "glimmer/integrator/guiding/fit_cells.h"

namespace glimmer {
namespace {

/// A cell takes 13 KB.
constexpr uint32_t kFewestCells = 512;
constexpr uint32_t kMostCells = 1u << 13;
constexpr uint32_t kPixelsForCell = 32;

/// A path that trains takes 192 bytes.
constexpr uint32_t kMostTrainees = 1u << 19;

constexpr uint32_t kLearningSamples = 1024;
constexpr double kLearningPaths = 5e8;

/// Roulette spares a path whose noise is this many times less than the picture's. The rest of a path takes
/// less time than a whole one, and what a cell has seen understates its noise.
constexpr float kGuidedLeniency = 1.6f;

std::span<uint64_t> as_numbers(std::span<CellSums> sums) {
  return {reinterpret_cast<uint64_t*>(sums.data()), sums.size() * kernels::kSumsInCell};
}

/// Each path teaches less than the last, so ever fewer of them train. That also leaves room for larger waves.
uint32_t stride_after(double paths) {
  return std::bit_floor(static_cast<uint32_t>(std::clamp(std::sqrt(paths / 2e5), 1.0, 16.0)));
}

}  // namespace

void GuideLearner::restart(bool keeps_field) {
  lesson_.reset();
  records_ = {};
  if (keeps_field) return;
  field_ = {};
  links_ = {};
  cells_ = {};
}

void GuideLearner::start(ImageSize image, Vec3 eye, float brightness) {
  if (cells_that_fit_ < kFewestCells) return;
  const auto most_cells = static_cast<uint32_t>(std::clamp<size_t>(
      image.pixel_count() / kPixelsForCell, kFewestCells, min(kMostCells, cells_that_fit_)));
  cells_asked_for_ = most_cells;
  const size_t most_links = CellTree::kRoots + size_t{most_cells} * CellTree::kOctants;
  Lesson lesson{image,
                eye,
                brightness,
                has_field(),
                CellTreeBuilder(most_cells),
                zeroed_buffer<uint16_t>(device_, most_links),
                zeroed_buffer<uint32_t>(device_, most_links),
                zeroed_buffer<CellSums>(device_, most_cells),
                {device_, most_cells},
                {device_, most_cells},
                {device_, most_cells}};
  if (cells_.size() < most_cells) {
    Buffer<uint16_t> links(device_, most_links);
    cells_ = {device_, most_cells};
    links_ = std::move(links);
    field_ = {};
    lesson.has_elder = false;
  }
  lesson_ = std::move(lesson);
}

bool GuideLearner::shrink() {
  if (cells_asked_for_ == 0) return false;
  cells_that_fit_ = std::exchange(cells_asked_for_, 0) / 4;
  restart(false);
  return true;
}

void GuideLearner::learn(uint32_t sample, float sample_variance) {
  if (!trains()) return;
  Lesson& lesson = *lesson_;
  grow_cells();
  launch(device_, lesson.builder.cell_count(),
         kernels::EstimateCells{lesson.sums.span(), lesson.brightness, lesson.estimates.span()});
  lesson.has_elder &= sample < kSamplesToReplaceElder;
  if (!lesson.has_elder) {
    publish_field();
    field_.roulette_scale = kGuidedLeniency / std::sqrt(max(sample_variance, 0.25f));
  }
  const std::span<uint64_t> sums = as_numbers(lesson.sums.span().first(lesson.builder.cell_count()));
  launch(device_, sums.size(), kernels::FadeSums{sums});

  const double paths = static_cast<double>(lesson.image.pixel_count()) * sample;
  lesson.stride = stride_after(paths);
  if (!lesson.has_elder &&
      (sample >= kLearningSamples || (paths > kLearningPaths && sample >= kSamplesToReplaceElder))) {
    lesson.sums = {};
    records_ = {};
  }
}

uint32_t GuideLearner::most_paths() const { return trains() ? kMostTrainees * lesson_->stride : UINT32_MAX; }

Training GuideLearner::prepare(const Wave& wave) {
  if (!trains()) return {};
  Training training{.tree = {lesson_->eye, lesson_->links.data()}, .stride = lesson_->stride};
  const size_t count = size_t{training.trainee_count(wave)} * Training::kVertices;
  training.vertices = grow_buffer(records_, device_, count);
  device_.backend().fill(records_.data(), 0, training.vertices.size_bytes());
  return training;
}

void GuideLearner::train(const Training& training, const Wave& wave,
                         std::span<const PathRadiance> radiance) const {
  if (training.vertices.empty()) return;
  launch(device_, training.trainee_count(wave),
         kernels::TrainCells{training, wave, lesson_->brightness, radiance, lesson_->estimates.span(),
                             lesson_->visits.span(), lesson_->sums.span()});
}

void GuideLearner::grow_cells() {
  Lesson& lesson = *lesson_;
  const std::vector<NewCell> cells = lesson.builder.grow(
      download<uint32_t>(device_, lesson.visits.span().first(lesson.builder.links().size())));
  lesson.visits.fill_bytes(0);
  lesson.links.upload(lesson.builder.links());
  lesson.new_cells.upload(cells);
  launch(device_, cells.size() * kernels::kSumsInCell,
         kernels::InheritSums{lesson.new_cells.span(), as_numbers(lesson.sums.span())});
}

void GuideLearner::publish_field() {
  const Lesson& lesson = *lesson_;
  links_.upload(lesson.links.span());
  launch(device_, size_t{lesson.builder.cell_count()} * DirectionHistogram::kSide,
         kernels::FitDirections{lesson.sums.span(), cells_.span(), lesson.row_sums.span()});
  launch(device_, lesson.builder.cell_count(),
         kernels::FitCells{lesson.sums.span(), lesson.row_sums.span(), lesson.brightness, cells_.span()});
  field_ = {.tree = {lesson.eye, links_.data()}, .cells = cells_.data(), .darkest = 0.1f * lesson.brightness};
}

}  // namespace glimmer
