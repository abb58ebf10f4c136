// The images that a scene file can make from a few numbers.
#pragma once

#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/glimmer/schema/fields.h"

namespace glimmer::native {

/// Reads the rest of `fields`, which are those of `object`.
AnyImage read_pattern(const JsonView& object, FieldReader& fields, SizeBudget& budget);

}  // namespace glimmer::native
