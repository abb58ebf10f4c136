#pragma once

#include <optional>

#include "glimmer/io/pbrt/statement.h"
#include "glimmer/math/transform.h"

namespace glimmer::pbrt {

/// What `current` becomes, if the statement is one such as Translate or LookAt.
std::optional<Transform> apply_transform(const Statement& statement, const Transform& current);

}  // namespace glimmer::pbrt
