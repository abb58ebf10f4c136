// Some paths keep a record of their vertices, so that the cells can learn from the light that they find.
#pragma once

#include <span>

#include "glimmer/integrator/guiding/guide_field.h"
#include "glimmer/integrator/queues.h"
#include "glimmer/integrator/wave.h"

namespace glimmer {

/// It is all zeros if the path had no guided vertex at that bounce.
struct TrainingVertex {
  static constexpr uint16_t kNoBin = UINT16_MAX;

  CellAddress address;
  uint16_t direction_bin;  ///< kNoBin for a mirror direction.
  float strength;          ///< The share of the radiance around it that the path would carry to its pixel.
  float gathered;          ///< The path's light so far, and in the end with what the shadow ray brought.
  float direct;            ///< What that ray brought.
  float light_density;
  uint16_t survival;  ///< In these two, the largest number stands for 1.
  uint8_t breadth;
  uint8_t light_bin;
};

/// Of every `stride` lanes, one trains, and they take turns.
struct Training {
  static constexpr uint32_t kVertices = 6;

  std::span<TrainingVertex> vertices;  ///< Empty if no path trains.
  CellTree tree;
  uint32_t stride = 1;  ///< A power of two.

  GLIMMER_HD uint32_t trainee_count(const Wave& wave) const {
    return (wave.lane_count + stride - 1) / stride * wave.sample_count;
  }

  /// Null if the path does not train, or has had too many bounces.
  GLIMMER_HD TrainingVertex* vertex(const Wave& wave, uint32_t path, uint32_t bounce) const {
    if (vertices.empty() || bounce >= kVertices) return nullptr;
    const uint32_t lane = path / wave.sample_count;
    const uint32_t sample = path % wave.sample_count;
    if ((lane & (stride - 1)) != turn(wave, sample)) return nullptr;
    return &vertices[size_t{lane / stride * wave.sample_count + sample} * kVertices + bounce];
  }

  /// In the last lanes of a wave, it may be a path that does not exist.
  GLIMMER_HD uint32_t path_of(const Wave& wave, uint32_t trainee) const {
    const uint32_t sample = trainee % wave.sample_count;
    return (trainee / wave.sample_count * stride + turn(wave, sample)) * wave.sample_count + sample;
  }

 private:
  /// It does not depend on where the wave begins.
  GLIMMER_HD uint32_t turn(const Wave& wave, uint32_t sample) const {
    return (wave.first_sample + sample - wave.first_lane) & (stride - 1);
  }
};

namespace kernels {

/// Runs over a bounce's paths, once its shadow rays have been credited.
struct NoteDirectLight {
  Training training;
  Wave wave;
  uint32_t bounce;
  std::span<const PathTag> tags;
  std::span<const PathRadiance> radiance;

  GLIMMER_HD void operator()(uint32_t index) const {
    const uint32_t path = tags[index].path;
    TrainingVertex* vertex = training.vertex(wave, path, bounce);
    if (!vertex) return;
    const float gathered = average(radiance[path].value);
    vertex->direct = gathered - vertex->gathered;
    vertex->gathered = gathered;
  }
};

}  // namespace kernels
}  // namespace glimmer
