// Each kind of medium, as a material and perhaps a grid. The fallback values are pbrt's defaults.
#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/spectrum.h"
#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/media.h"
#include "glimmer/io/pbrt/named_media.h"
#include "glimmer/io/pbrt/spectra.h"
#include "glimmer/io/text.h"
#include "glimmer/io/volumes/catalog.h"

namespace glimmer::pbrt {
namespace {

class MediumConverter {
 public:
  MediumConverter(const Statement& statement, Import& import) : statement_(statement), import_(import) {}

  Medium convert() {
    const std::string kind = statement_.text("string", "type");
    parameters_.medium_anisotropy = statement_.real("g", 0.0f);
    if (kind == "homogeneous") return homogeneous();
    if (kind == "uniformgrid") return with_grid(uniform_grid());
    if (kind == "rgbgrid") return with_grid(rgb_grid());
    if (kind == "nanovdb") return with_grid(nanovdb());
    if (kind == "cloud") return with_grid(cloud());
    statement_.fail("its \"string type\" must be homogeneous, uniformgrid, rgbgrid, nanovdb or cloud");
  }

 private:
  Medium with_grid(Grid grid) const { return {parameters_, std::make_shared<const Grid>(std::move(grid))}; }

  void set_coefficients(float scale) {
    const auto coefficient = [&](std::string_view name) {
      return scale * color_of(statement_, name, SpectrumType::Reflectance, Vec3(1.0f), import_);
    };
    set_medium(parameters_, coefficient("sigma_a"), coefficient("sigma_s"));
  }

  void set_medium_emission(Vec3 radiance) {
    const float strength = max_component(radiance);
    if (!(strength > 0.0f)) return;
    parameters_.medium_emission_strength = strength;
    parameters_.medium_emission_color = radiance / strength;
  }

  Vec3 emitted() const { return color_of(statement_, "Le", SpectrumType::Illuminant, Vec3(0.0f), import_); }

  Medium homogeneous() {
    const float scale = statement_.real("scale", 1.0f);
    const std::string preset = statement_.text("string", "preset");
    if (const auto named = std::ranges::find(kMedia, preset, &NamedMedium::name); named != kMedia.end()) {
      set_medium(parameters_, scale * named->absorption, scale * named->scattering);
    } else {
      if (!preset.empty()) import_.warn("there is no medium preset " + excerpt(preset));
      set_coefficients(scale);
    }
    set_medium_emission(statement_.real("Lescale", 1.0f) * emitted());
    return {parameters_};
  }

  UVec3 size() const {
    const auto side = [&](std::string_view name) {
      return statement_.integer(name, 1, 1, Cells::kLongestSide);
    };
    return {side("nx"), side("ny"), side("nz")};
  }

  Transform box() const {
    const auto corner = [&](std::string_view name, float fallback) {
      const std::vector<Vec3> points = statement_.vectors<Vec3>("point3", name);
      return points.empty() ? Vec3(fallback) : points[0];
    };
    const Vec3 first = corner("p0", 0.0f);
    const Vec3 second = corner("p1", 1.0f);
    return translation(min(first, second)) * scaling(magnitudes(second - first));
  }

  /// One for each cell, or none.
  std::span<const double> per_cell(std::string_view type, std::string_view name, size_t width) const {
    const std::span<const double> values = statement_.numbers(type, name, width);
    const uint64_t count = uint64_t{size().x} * size().y * size().z;
    if (!values.empty() && values.size() != width * count)
      statement_.fail(fmt::format("\"{}\" has {} values for {} cells", name, values.size() / width, count));
    return values;
  }

  Grid grid_of(std::span<const double> values) const {
    return to_dense_grid(size(), 1, std::vector<float>(values.begin(), values.end()), box(), import_);
  }

  /// `scales` is empty or has one value for each cell.
  void add_blackbody_emission(Grid& grid, const Grid& temperature, const std::optional<Cells>& scales) const {
    const float offset = statement_.real("temperatureoffset", statement_.real("temperaturecutoff", 0.0f));
    const float factor = statement_.real("temperaturescale", 1.0f);
    const BlackBodyColors colors;
    add_emission(grid, temperature, [&](UVec3 cell, float value) {
      return colors.at((value - offset) * factor) * (scales ? scales->at(cell) : 1.0f);
    });
  }

  Grid uniform_grid() {
    set_coefficients(statement_.real("scale", 1.0f));
    const std::span<const double> density = per_cell("float", "density", 1);
    if (density.empty()) statement_.fail("it needs \"float density\"");
    Grid grid = grid_of(density);
    std::optional<Cells> scales;
    if (const std::span<const double> given = per_cell("float", "Lescale", 1); !given.empty())
      scales = std::get<Cells>(grid_of(given).density);
    const std::span<const double> temperature = per_cell("float", "temperature", 1);
    set_medium_emission(temperature.empty() ? emitted() : Vec3(1.0f));
    if (temperature.empty()) {
      grid.emission = std::move(scales);
    } else {
      add_blackbody_emission(grid, grid_of(temperature), scales);
    }
    return grid;
  }

  Grid rgb_grid() {
    report_substitute(statement_, "rgbgrid", "approximated by one density for all colours", import_);
    const std::span<const double> absorption = per_cell("rgb", "sigma_a", 3);
    const std::span<const double> scattering = per_cell("rgb", "sigma_s", 3);
    if (absorption.empty() && scattering.empty())
      statement_.fail(R"(it needs "rgb sigma_a" or "rgb sigma_s")");
    std::vector<double> density(std::max(absorption.size(), scattering.size()) / 3);
    std::vector<float> albedo(3 * density.size());
    for (size_t index = 0; index < albedo.size(); ++index) {
      const double scattered = scattering.empty() ? 1.0 : scattering[index];
      const double stopped = scattered + (absorption.empty() ? 1.0 : absorption[index]);
      density[index / 3] += stopped / 3.0;
      albedo[index] = stopped > 0.0 ? static_cast<float>(scattered / stopped) : 1.0f;
    }
    Grid grid = grid_of(density);
    grid.albedo.emplace(size(), 3, albedo);
    set_medium(parameters_, Vec3(0.0f), Vec3(statement_.real("scale", 1.0f)));
    if (const std::span<const double> emission = per_cell("rgb", "Le", 3); !emission.empty()) {
      grid.emission.emplace(size(), 3, std::vector<float>(emission.begin(), emission.end()));
      // pbrt divides every other RGB emission by its luminance, in which white is the integral of CIE Y.
      constexpr float kCieYIntegral = 106.856895f;
      set_medium_emission(Vec3(kCieYIntegral * statement_.real("Lescale", 1.0f)));
    }
    return grid;
  }

  Grid nanovdb() {
    set_coefficients(statement_.real("scale", 1.0f));
    const std::string file = statement_.text("string", "filename");
    if (file.empty()) statement_.fail("it needs a \"string filename\"");
    auto [grid, temperature] =
        read_grids(import_.resolve(file), statement_.text("string", "gridname", "density"),
                   statement_.text("string", "temperaturename", "temperature"));
    if (temperature) {
      set_medium_emission(Vec3(statement_.real("Lescale", 1.0f)));
      add_blackbody_emission(grid, *temperature, std::nullopt);
    }
    return std::move(grid);
  }

  std::pair<Grid, std::optional<Grid>> read_grids(const std::filesystem::path& path,
                                                  const std::string& density,
                                                  const std::string& temperature) const {
    try {
      const std::string bytes = read_decompressed(path);
      const Catalog catalog = list_nanovdb_grids({bytes, path});
      const auto read = [&](const std::string& name) {
        const CatalogEntry* entry = find_grid(catalog, name);
        return entry ? std::optional(entry->read().to_grid(import_)) : std::nullopt;
      };
      std::optional<Grid> grid = read(density);
      if (!grid) throw FileError(path, "it has no grid " + excerpt(density) + " of real numbers");
      return {std::move(*grid), read(temperature)};
    } catch (const FileError& error) {
      statement_.fail(error.what());
    }
  }

  Grid cloud() {
    report_substitute(statement_, "cloud", "replaced by a cloud of another shape", import_);
    statement_.ignore({"wispiness", "frequency"});
    set_coefficients(statement_.real("density", 1.0f));
    return {DeclaredCells{UVec3(128), CloudPattern()}, box()};
  }

  const Statement& statement_;
  Import& import_;
  MaterialParameters parameters_{.medium_only = true};
};

}  // namespace

Medium to_medium(const Statement& statement, Import& import) {
  try {
    Medium medium = MediumConverter(statement, import).convert();
    report_unread(statement, import);
    return medium;
  } catch (const std::invalid_argument& error) {  // A grid's own checks do not know the statement.
    statement.fail(error.what());
  }
}

}  // namespace glimmer::pbrt
