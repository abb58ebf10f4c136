#pragma once

#include <optional>

#include "glimmer/io/pbrt/statement.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/math/transform.h"

namespace glimmer::pbrt {

/// What `current` becomes, if the statement is one such as Translate or LookAt.
std::optional<PreciseTransform> apply_transform(const Statement& statement, const PreciseTransform& current);

}  // namespace glimmer::pbrt
