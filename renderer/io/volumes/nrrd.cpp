// A NRRD's axes, and where they lie in space.
#include <fmt/format.h>

#include "glimmer/io/import/load_options.h"
#include "glimmer/io/text.h"
#include "glimmer/io/volumes/grids.h"
#include "glimmer/io/volumes/nrrd_header.h"
#include "glimmer/io/volumes/volumes.h"

namespace glimmer {
namespace nrrd {
namespace {

/// Three axes are those of space. A fourth is of colours, of a vector's components or of time.
struct Axes {
  std::vector<uint32_t> sizes;
  std::array<size_t, 3> spatial{0, 1, 2};
  size_t other = 3;

  UVec3 size() const { return {sizes[spatial[0]], sizes[spatial[1]], sizes[spatial[2]]}; }
  uint32_t other_size() const { return other < sizes.size() ? sizes[other] : 1; }

  /// Of the axes before this one.
  uint64_t product_before(size_t axis) const {
    uint64_t product = 1;
    for (size_t index = 0; index < axis; ++index) product *= sizes[index];
    return product;
  }
};

size_t find_other_axis(const Header& header, std::span<const uint32_t> sizes) {
  const std::vector<std::string_view> directions = header.items("space directions", sizes.size());
  for (size_t axis = 0; axis < directions.size(); ++axis) {
    if (directions[axis] == "none") return axis;
  }
  const std::vector<std::string_view> kinds = header.items("kinds", sizes.size());
  for (size_t axis = 0; axis < kinds.size(); ++axis) {
    if (kinds[axis] != "domain" && kinds[axis] != "space" && kinds[axis] != "???" && kinds[axis] != "none")
      return axis;
  }
  return sizes.size() == 4 && sizes[0] <= 4 ? 0 : 3;
}

Axes read_axes(const Header& header) {
  const std::string dimension = header.required("dimension");
  if (dimension != "3" && dimension != "4")
    header.fail("dimension", "it is " + excerpt(dimension) + ", and a volume needs 3 or 4");
  header.required("sizes");
  Axes axes;
  for (const std::string_view word : header.items("sizes", dimension == "3" ? 3 : 4)) {
    const std::optional<uint32_t> size = parse_number<uint32_t>(word);
    if (!size) header.fail("sizes", excerpt(word) + " is not a size");
    axes.sizes.push_back(*size);
  }
  if (!is_fit_size(axes.sizes)) header.fail("sizes", unfit_size_cause(axes.sizes));
  axes.other = find_other_axis(header, axes.sizes);
  if (axes.other < 3 && dimension == "3") header.fail("dimension", "only two of its axes are those of space");
  for (size_t& axis : axes.spatial) axis += axis >= axes.other ? 1 : 0;
  return axes;
}

/// From "(x,y,z)". In a space with time, a fourth number follows.
DVec3 to_vector(const Header& header, std::string_view field, std::string_view item) {
  DVec3 vector;
  std::string_view rest = item.substr(1);
  for (int axis = 0; axis < 3; ++axis) {
    const size_t end = rest.find_first_of(",)");
    const std::optional<double> number = parse_number<double>(trim(rest.substr(0, end)));
    if (!item.starts_with('(') || end == std::string_view::npos || !number)
      header.fail(field, excerpt(item) + " is not a vector such as (1,0,0)");
    vector[axis] = *number;
    rest.remove_prefix(end + 1);
  }
  return vector;
}

/// Takes a cell's indices to its centre, as the next does.
PreciseTransform steps_from_directions(const Header& header, const Axes& axes) {
  const std::vector<std::string_view> directions = header.items("space directions", axes.sizes.size());
  PreciseTransform steps;
  for (int axis = 0; axis < 3; ++axis)
    steps.linear[axis] = to_vector(header, "space directions", directions[axes.spatial[axis]]);
  if (!is_finite(precise_inverse(Mat3(steps.linear))))
    header.fail("space directions", "they do not span a volume");
  return steps;
}

/// Any of these numbers may be NaN, for unknown.
PreciseTransform steps_from_spacings(const Header& header, const Axes& axes) {
  const size_t count = axes.sizes.size();
  const std::vector<double> spacings = header.numbers("spacings", count);
  const std::vector<double> mins = header.numbers("axis mins", count);
  const std::vector<double> maxs = header.numbers("axis maxs", count);
  const std::vector<std::string_view> centers = header.items("centers", count);
  PreciseTransform steps;
  for (int index = 0; index < 3; ++index) {
    const size_t axis = axes.spatial[index];
    const bool is_on_nodes = !centers.empty() && centers[axis] == "node";
    double step = spacings[axis];
    if (std::isnan(step)) step = (maxs[axis] - mins[axis]) / (axes.sizes[axis] - (is_on_nodes ? 1 : 0));
    if (!std::isfinite(step) || step == 0.0) step = 1.0;
    steps.linear[index][index] = step;
    if (!std::isnan(mins[axis])) steps.translation[index] = mins[axis] + (is_on_nodes ? 0.0 : 0.5 * step);
  }
  return steps;
}

PreciseTransform to_placement(const Header& header, const Axes& axes) {
  PreciseTransform steps =
      (header.has("space directions") ? steps_from_directions : steps_from_spacings)(header, axes);
  for (const std::string_view item : header.items("space origin", 1)) {
    if (const DVec3 origin = to_vector(header, "space origin", item); is_finite(Vec3(origin)))
      steps.translation = origin;
  }
  return steps * widen(translation(Vec3(-0.5f)) * scaling(Vec3(axes.size())));
}

bool has_colors(const Header& header, const Axes& axes) {
  const std::vector<std::string_view> kinds = header.items("kinds", axes.sizes.size());
  return axes.other == 0 && axes.sizes[0] == 3 &&
         (kinds.empty() || equals_in_any_case(kinds[0], "RGB-color") || kinds[0] == "3-color");
}

/// Keeps the values whose index along the fourth axis is 0.
void keep_first_volume(std::vector<float>& values, const Axes& axes) {
  const uint64_t run = axes.product_before(axes.other);
  const size_t count = values.size() / axes.other_size();
  for (size_t index = 0; index < count; ++index)
    values[index] = values[index / run * run * axes.other_size() + index % run];
  values.resize(count);
}

/// The third axis of these spaces runs from the feet to the head.
bool is_anatomical(const Header& header) {
  const std::string space = ascii_lowercase(std::string(header.text("space")));
  return space.find("superior") != std::string::npos || space.starts_with("ras") ||
         space.starts_with("las") || space.starts_with("lps");
}

}  // namespace
}  // namespace nrrd

void read_nrrd(std::string_view bytes, Import& import) {
  const nrrd::Header header(bytes, import.path());
  const nrrd::Axes axes = nrrd::read_axes(header);
  const PreciseTransform stated = nrrd::to_placement(header, axes);
  const DVec3 origin = origin_for_box(stated.translation, transform_point(stated, DVec3(1.0)));
  const Transform placement = narrow(precise_translation(-origin) * stated);
  std::vector<float> values =
      nrrd::read_values(header, bytes, axes.product_before(axes.sizes.size()), import);
  const uint32_t channels = nrrd::has_colors(header, axes) ? 3 : 1;
  if (channels < axes.other_size()) {
    import.warn(fmt::format("only the first of the {} volumes along axis {} is shown", axes.other_size(),
                            axes.other));
    nrrd::keep_first_volume(values, axes);
  }
  add_volume(to_dense_grid(axes.size(), channels, values, placement, import), import);
  import.set_origin(origin);
  if (nrrd::is_anatomical(header)) import.suggest_up(UpAxis::Z);
}

}  // namespace glimmer
