#include "glimmer/io/volumes/catalog.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/spectrum.h"
#include "glimmer/io/text.h"
#include "glimmer/io/volumes/volumes.h"

namespace glimmer {
namespace {

/// Of those that can be read.
std::string grid_names(const Catalog& catalog) {
  constexpr size_t kLongest = 200;
  std::string names;
  for (const CatalogEntry& entry : catalog) {
    if (names.size() > kLongest) return names + " and more";
    if (entry.read) names += (names.empty() ? "" : ", ") + excerpt(entry.name);
  }
  return names;
}

const CatalogEntry& choose_grid(const Catalog& catalog, const Import& import) {
  const auto first =
      std::ranges::find_if(catalog, [](const CatalogEntry& entry) { return entry.read != nullptr; });
  if (first == catalog.end()) throw FileError(import.path(), "it has no grid of float or double values");
  const std::string& wanted = import.options().scene;
  if (const CatalogEntry* named = find_grid(catalog, wanted.empty() ? "density" : wanted)) return *named;
  if (wanted.empty()) return *first;
  const size_t index = parse_number<size_t>(wanted).value_or(catalog.size());
  if (index < catalog.size() && catalog[index].read) return catalog[index];
  throw FileError(import.path(),
                  "there is no grid " + excerpt(wanted) + " to show; it has " + grid_names(catalog));
}

/// Simulations have no agreed unit of temperature, so the hottest cell is given that of a bright flame.
void add_flames(Grid& grid, const Grid& temperature, Import& import) {
  constexpr float kEmber = 1000.0f;
  constexpr float kFlame = 3000.0f;
  const float hottest = std::get<Cells>(temperature.density).highest();
  if (hottest == 0.0f) return;
  const BlackBodyColors colors;
  const float brightest = max_component(colors.at(kFlame));
  add_emission(grid, temperature, [&](UVec3 /*cell*/, float value) {
    return value > 0.0f ? colors.at(std::lerp(kEmber, kFlame, value / hottest)) / brightest : Vec3(0.0f);
  });
  import.warn("its temperature is shown as fire of up to 3000 K; set the medium's glow to 0 for plain smoke");
}

void add_chosen_grid(const Catalog& catalog, Import& import) {
  const CatalogEntry& density = choose_grid(catalog, import);
  DVec3 origin;
  Grid grid = [&] {
    const SparseField field = density.read();
    origin = field.origin();
    return field.to_grid(import, origin);
  }();
  const CatalogEntry* temperature = find_grid(catalog, "temperature");
  const bool burns = temperature && temperature != &density;
  if (burns) add_flames(grid, temperature->read().to_grid(import, origin), import);
  if (import.options().scene.empty() && catalog.size() > (burns ? 2 : 1))
    import.warn("the grid " + excerpt(density.name) + " is shown; --scene chooses among " +
                grid_names(catalog));
  add_volume(std::move(grid), import);
  import.set_origin(origin);
}

}  // namespace

const CatalogEntry* find_grid(const Catalog& catalog, std::string_view name) {
  for (const CatalogEntry& entry : catalog) {
    if (entry.name == name && entry.read) return &entry;
  }
  return nullptr;
}

void read_openvdb(std::string_view bytes, Import& import) {
  add_chosen_grid(list_openvdb_grids({bytes, import.path()}), import);
}

void read_nanovdb(std::string_view bytes, Import& import) {
  add_chosen_grid(list_nanovdb_grids({bytes, import.path()}), import);
}

}  // namespace glimmer
