#pragma once

#include <optional>

#include "glimmer/device/buffer.h"
#include "glimmer/integrator/guiding/cell_sums.h"
#include "glimmer/integrator/guiding/cell_tree_builder.h"

namespace glimmer {

/// Owns the guide field, and learns it from the paths of a picture.
///
/// Paths sample from a field that stays as it is between updates, while their light is summed in cells of its
/// own. So a field from an earlier view can serve until the new view has taught as much.
class GuideLearner {
 public:
  /// By this sample, a new view has taught more than the field of the last one knows about it.
  static constexpr uint32_t kSamplesToReplaceElder = 16;

  explicit GuideLearner(Device device) : device_(std::move(device)) {}

  /// Ends the learning. The field stays in use if `keeps_field`.
  void restart(bool keeps_field);

  bool has_field() const { return field_.is_on(); }
  bool has_started() const { return lesson_.has_value(); }
  /// Whether the samples are getting better because the field is young.
  bool is_improving() const { return lesson_ && !lesson_->has_elder; }

  /// Begins to learn a picture that has this brightness. If it throws, the field is as it was.
  void start(ImageSize image, Vec3 eye, float brightness);

  /// Takes in what has been trained before this sample. `sample_variance` is the
  /// picture's. It takes no more of the device's memory.
  void learn(uint32_t sample, float sample_variance);

  const GuideField& field() const { return field_; }

  /// The largest wave whose records are worth their memory.
  uint32_t most_paths() const;

  /// Clears the records for a wave.
  Training prepare(const Wave& wave);
  /// Credits the cells with the light of that wave.
  void train(const Training& training, const Wave& wave, std::span<const PathRadiance> radiance) const;

  /// Frees the records. What has been learned stays.
  void release_memory() { records_ = {}; }

  /// Frees the field, and gives the next a quarter of its cells, or none. Returns false if there was none.
  bool shrink();
  void forget_shortage() { cells_that_fit_ = UINT32_MAX; }

 private:
  /// All that is kept only while a picture is being learned.
  struct Lesson {
    ImageSize image;
    Vec3 eye;
    float brightness;
    bool has_elder;  ///< The field is still that of an earlier view.
    CellTreeBuilder builder;
    Buffer<uint16_t> links;
    Buffer<uint32_t> visits;
    Buffer<CellSums> sums;  ///< Empty once the learning is over.
    Buffer<NewCell> new_cells;
    Buffer<CellEstimate> estimates;
    Buffer<DirectionHistogram::Weights> row_sums;
    uint32_t stride = 1;
  };

  bool trains() const { return lesson_ && !lesson_->sums.empty(); }
  void grow_cells();
  void publish_field();

  Device device_;
  std::optional<Lesson> lesson_;
  Buffer<TrainingVertex> records_;
  Buffer<uint16_t> links_;
  Buffer<GuideCell> cells_;
  GuideField field_;
  uint32_t cells_asked_for_ = 0;  ///< By the last start, even if it threw.
  uint32_t cells_that_fit_ = UINT32_MAX;
};

}  // namespace glimmer
