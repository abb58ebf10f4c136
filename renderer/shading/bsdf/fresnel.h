// `eta` is the index of refraction beyond the surface over the index on the side that light is seen from.
#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// The cosine of the refracted ray; 0 if there is none.
GLIMMER_HD float refracted_cosine(float cosine, float eta) {
  return safe_sqrt(1.0f - (1.0f - square(cosine)) / square(eta));
}

/// The reflectance of a smooth interface for unpolarised light.
GLIMMER_HD float fresnel_dielectric(float cosine, float eta) {
  const float beyond = refracted_cosine(cosine, eta);
  if (beyond == 0.0f) return 1.0f;
  const float parallel = (eta * cosine - beyond) / (eta * cosine + beyond);
  const float perpendicular = (cosine - eta * beyond) / (cosine + eta * beyond);
  return 0.5f * (square(parallel) + square(perpendicular));
}

GLIMMER_HD Vec3 fresnel_schlick(float cosine, Vec3 head_on) {
  const float rest = saturate(1.0f - cosine);
  return head_on + (1.0f - head_on) * (square(square(rest)) * rest);
}

/// Both directions point away from the surface.
GLIMMER_HD Vec3 reflect_about(Vec3 direction, Vec3 normal) {
  return 2.0f * dot(direction, normal) * normal - direction;
}

GLIMMER_HD Vec3 refract_through(Vec3 direction, Vec3 normal, float eta) {
  const float cosine = dot(direction, normal);
  return (cosine / eta - refracted_cosine(cosine, eta)) * normal - direction / eta;
}

}  // namespace glimmer
