#pragma once

#include <map>

#include "glimmer/scene/scores.h"

namespace glimmer::viewer {

enum class HeatMeasure : uint8_t {
  Mean,
  Coverage,  ///< How many rays hit a cell, on a logarithmic scale.
};

/// Scores that have been projected onto a scene's voxels. They stay with their nodes through any edit.
class HeatMap {
 public:
  /// `cells` are in the order of comes_before. They are not shown until paint().
  void add(const Scene& scene, std::span<const CellScore> cells);
  void paint(HeatMeasure measure);

  /// Gives the scored cells the colours of rainbow(), exactly, and greys the other voxels.
  void show_in(Scene& scene) const;

  /// Returns the scores of the nodes that the scene still has.
  std::vector<CellScore> cells(const Scene& scene) const;

  HeatMeasure measure() const { return measure_; }
  size_t cell_count() const;
  /// What a colour stands for, from 0 at the blue end to 1 at the red.
  double value_at(double share) const;

 private:
  struct Layer {
    std::shared_ptr<const Geometry> voxels;
    std::vector<CellScore> cells;  ///< Their `node` is out of date once the scene has been edited.
    std::shared_ptr<const Geometry> painted;
  };

  /// Returns null if the node has no scores, or if its voxels have been replaced since they were scored.
  const Layer* layer_of(const Scene& scene, uint32_t node) const;
  double level_of(const CellScore& cell) const;

  std::map<NodeId, Layer> layers_;
  HeatMeasure measure_ = HeatMeasure::Mean;
  double lowest_ = 0.0;
  double highest_ = 0.0;
};

}  // namespace glimmer::viewer
