#include "glimmer/scene/curves.h"

#include <algorithm>
#include <cstring>

namespace glimmer {
namespace {

/// The place of a time among the keys. Unless `share` is zero, there is a key after `key`.
struct CurveSegment {
  size_t key = 0;
  float share = 0.0f;
  float seconds = 0.0f;
};

CurveSegment curve_segment_at(const Curve& curve, float time) {
  const std::vector<float>& times = curve.times;
  if (!(time > times.front())) return {};
  if (time >= times.back()) return {times.size() - 1};
  const auto key =
      static_cast<size_t>(std::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin() - 1);
  if (curve.interpolation == Interpolation::Step) return {key};
  const float seconds = times[key + 1] - times[key];
  return {key, (time - times[key]) / seconds, seconds};
}

/// Each of the curve's elements is `width` numbers, of which those from `first` on are taken as a Value.
template <class Value>
Value element_of(const Curve& curve, size_t index, size_t width, size_t first = 0) {
  Value value;
  std::memcpy(&value, &curve.values[index * width + first], sizeof(Value));
  return value;
}

template <class Value>
Value interpolate_keys(const Curve& curve, const CurveSegment& segment, size_t width, size_t first = 0) {
  const auto element = [&](size_t index) { return element_of<Value>(curve, index, width, first); };
  const auto [key, t, seconds] = segment;
  const bool is_cubic = curve.interpolation == Interpolation::CubicSpline;
  const Value start = element(is_cubic ? 3 * key + 1 : key);
  if (t == 0.0f) return start;
  if (!is_cubic) return start + t * (element(key + 1) - start);
  const Value leaving = seconds * element(3 * key + 2);
  const Value arriving = seconds * element(3 * key + 3);
  const Value end = element(3 * key + 4);
  return start + t * t * (3.0f - 2.0f * t) * (end - start) +
         t * (1.0f - t) * ((1.0f - t) * leaving - t * arriving);
}

}  // namespace

size_t curve_width(const Curve& curve) {
  const size_t elements = curve.times.size() * (curve.interpolation == Interpolation::CubicSpline ? 3 : 1);
  return elements > 0 && curve.values.size() % elements == 0 ? curve.values.size() / elements : 0;
}

Vec3 vector_at(const Curve& curve, float time) {
  return interpolate_keys<Vec3>(curve, curve_segment_at(curve, time), 3);
}

Quaternion rotation_at(const Curve& curve, float time) {
  const CurveSegment segment = curve_segment_at(curve, time);
  if (curve.interpolation == Interpolation::Linear && segment.share > 0.0f) {
    return slerp(element_of<Quaternion>(curve, segment.key, 4),
                 element_of<Quaternion>(curve, segment.key + 1, 4), segment.share);
  }
  const auto sum = interpolate_keys<Quaternion>(curve, segment, 4);
  const float size = length(sum);
  return size > 0.0f ? sum / size : Quaternion(0.0f, 0.0f, 0.0f, 1.0f);
}

void numbers_at(const Curve& curve, float time, std::span<float> numbers) {
  const CurveSegment segment = curve_segment_at(curve, time);
  for (size_t index = 0; index < numbers.size(); ++index)
    numbers[index] = interpolate_keys<float>(curve, segment, numbers.size(), index);
}

}  // namespace glimmer
