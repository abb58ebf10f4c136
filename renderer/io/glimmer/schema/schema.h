// The names and ranges of the fields that are plain values. Saved files depend on them, and on the defaults
// of these types, so fields may be added but never changed.
#pragma once

#include "glimmer/io/glimmer/schema/fields.h"
#include "glimmer/scene/origin.h"
#include "glimmer/scene/recipes.h"
#include "glimmer/scene/scene.h"

namespace glimmer::native {

inline constexpr uint32_t kVersion = 3;

inline constexpr NumberRange kSeconds{0.0, 1e9};
inline constexpr std::string_view kProcedureNames =
    "none|noise|wood|marble|stone|concrete|radial-brushing|grain|leather|flakes|brushing|weave|carbon-fibre|"
    "tiles|bricks|scratches";

/// A texture as a material uses it, without its image.
struct TextureUse {
  std::string name;
  Sampling sampling;
  TextureBinding binding;
};

/// A set of analytic spheres.
struct SphereList {
  std::vector<glm::dvec4> spheres;  ///< Centre and radius.
  std::vector<Vec4> colors;
};

/// Something that has points in the world, and what they are relative to.
template <class T>
struct Relative {
  T value;
  DVec3 origin{0.0};
};

void visit_fields(Fields& fields, Relative<Camera>& relative);
void visit_fields(Fields& fields, Visibility& visibility);
void visit_fields(Fields& fields, PointStyle& style);
void visit_fields(Fields& fields, CameraMotion& motion);
void visit_fields(Fields& fields, CameraPath& path);
void visit_fields(Fields& fields, Relative<Turntable>& relative);
void visit_fields(Fields& fields, Playback& playback);
void visit_fields(Fields& fields, Environment& environment);
void visit_fields(Fields& fields, SunClock& clock);
void visit_fields(Fields& fields, Backdrop& backdrop);
void visit_fields(Fields& fields, PathSettings& paths);
void visit_fields(Fields& fields, DisplaySettings& display);
void visit_fields(Fields& fields, OutputSettings& output);
void visit_fields(Fields& fields, PunctualLight& light);
void visit_fields(Fields& fields, Material& material);
void visit_fields(Fields& fields, TextureUse& use);
void visit_fields(Fields& fields, Recipe& recipe);
void visit_fields(Fields& fields, RelativeMesh& relative);
void visit_fields(Fields& fields, SphereList& list);

struct TextureField {
  std::string name;
  TextureSlot slot;
  bool is_color;  ///< Its images are sRGB, unless the file says otherwise.
};

std::span<const TextureField> texture_fields();

/// What a texture's fields default to. A flat procedure is put on a box, since it may well meet no UVs.
TextureUse default_use(Procedure procedure);

/// The material of a shape that names none.
inline Material default_material() { return {.name = "Default"}; }
/// The same for a grid, which would not show without a density.
inline Material default_medium() { return {"Medium", {.medium_only = true, .medium_density = 4.0f}}; }

template <class T>
void read_fields(const JsonView& object, T& value) {
  FieldReader fields(object);
  visit_fields(fields, value);
  fields.finish();
}

/// The fields in which `value` differs from `base`.
template <class T>
Json changed_fields(T value, T base = {}) {
  FieldWriter changed;
  FieldWriter original;
  visit_fields(changed, value);
  visit_fields(original, base);
  return std::move(changed).changes_from(original);
}

/// Unless it says otherwise, a camera is focused on its target.
Camera read_camera(FieldReader& fields, DVec3 origin);
Json camera_json(const Camera& camera, DVec3 origin);

/// A depth that is given differs in meaning from one that is left out, so it is written even if it equals the
/// default.
PathSettings read_path_settings(const JsonView& section);
Json path_settings_json(const PathSettings& paths);

PreciseTransform read_transform(const JsonView& object);
/// Writes angles and scales if round values give the transform exactly, and otherwise a matrix.
Json transform_json(const PreciseTransform& transform);

}  // namespace glimmer::native
