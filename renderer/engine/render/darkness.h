#pragma once

#include <functional>
#include <optional>
#include <string>

#include "glimmer/engine/reports.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// Why a picture of the scene has come out black, and what to do about it. `pick` finds what a ray first
/// meets.
std::string explain_darkness(const Scene& scene, const std::function<std::optional<Pick>(const Ray&)>& pick);

}  // namespace glimmer
