#include "glimmer/io/glimmer/schema/embedded.h"
#include "glimmer/io/glimmer/schema/schema.h"

namespace glimmer::native {

/// Cells as a file stores them: every value in turn or, if bricks are listed, the values of each brick.
struct CellList {
  UVec3 size{1};
  uint32_t channels = 1;
  std::vector<UVec3> bricks;
  std::vector<float> values;
};

void visit_fields(Fields& fields, CellList& list) {
  fields.number("size", list.size, {.lowest = 1.0, .highest = Cells::kLongestSide, .uniform = true});
  fields.number("channels", list.channels, {1.0, 3.0});
  fields.list("bricks", list.bricks, {0.0, Cells::kLongestSide});
  fields.list("values", list.values, {.lowest = 0.0});
}

void visit_fields(Fields& fields, DeclaredCells& cells) {
  fields.number("size", cells.size, {.lowest = 1.0, .highest = DeclaredCells::kLongestSide, .uniform = true});
  if (auto* faced = std::get_if<FacedPattern>(&cells.pattern)) {
    fields.number("interior", faced->interior, {.lowest = 0.0});
    fields.number("faces", faced->faces, {.lowest = 0.0, .uniform = true});
    return;
  }
  auto& cloud = std::get<CloudPattern>(cells.pattern);
  fields.number("seed", cloud.seed, {0.0, UINT32_MAX});
  fields.number("puffs", cloud.puffs, {1.0, CloudPattern::kMostPuffs});
  fields.number("detail", cloud.detail, {0.0, 1.0});
}

namespace {

DeclaredCells default_cells(GridKind kind) {
  return kind == GridKind::Faced ? DeclaredCells{} : DeclaredCells{.pattern = CloudPattern{}};
}

/// Calls visit(cell, channel) for each of a brick's values, in the order in which they are listed.
template <class Visit>
void visit_brick(UVec3 brick, uint32_t channels, Visit visit) {
  for (uint32_t index = 0; index < CellLayout::kBrickCells * channels; ++index) {
    visit(brick * CellLayout::kBrickSide + position_in(UVec3(CellLayout::kBrickSide), index / channels),
          index % channels);
  }
}

Cells read_cells(const JsonView& object, SizeBudget& budget) try {
  CellList list;
  read_fields(object, list);
  const UVec3 bricks = CellLayout{list.size}.bricks();
  budget.spend(uint64_t{bricks.x} * bricks.y * bricks.z / 16, object);
  if (list.bricks.empty() && !list.values.empty()) return {list.size, list.channels, list.values};

  Cells cells(list.size, list.channels);
  if (list.values.size() != list.bricks.size() * CellLayout::kBrickCells * list.channels)
    object.fail("each brick needs " + std::to_string(CellLayout::kBrickCells) + " values for each channel");
  auto value = list.values.begin();
  for (const UVec3 brick : list.bricks) {
    visit_brick(brick, list.channels, [&](UVec3 cell, uint32_t channel) {
      if (*value != 0.0f) cells.set(cell, *value, channel);
      ++value;
    });
  }
  return cells;
} catch (const std::invalid_argument& error) {
  object.fail(error.what());
}

Json cells_json(const Cells& cells) {
  CellList list{cells.size(), cells.channels()};
  for (uint32_t index = 0; index < cells.slots().size(); ++index) {
    if (cells.slots()[index] == 0) continue;
    list.bricks.push_back(position_in(cells.layout().bricks(), index));
    visit_brick(list.bricks.back(), list.channels,
                [&](UVec3 cell, uint32_t channel) { list.values.push_back(cells.at(cell, channel)); });
  }
  return changed_fields(std::move(list));
}

DeclaredCells read_declared(GridKind kind, const JsonView& object, FieldReader& fields, SizeBudget& budget) {
  DeclaredCells cells = default_cells(kind);
  visit_fields(fields, cells);
  const uint64_t cells_for_a_vertex = kind == GridKind::Faced ? 256 : 32;
  budget.spend(uint64_t{cells.size.x} * cells.size.y * cells.size.z / cells_for_a_vertex, object);
  return cells;
}

}  // namespace

Grid read_grid(GridKind kind, const JsonView& object, FieldReader& fields, SizeBudget& budget) {
  Grid grid;
  if (kind == GridKind::Stored) {
    grid.density = read_cells(fields.require("density"), budget);
  } else {
    grid.density = read_declared(kind, object, fields, budget);
  }
  if (const auto albedo = fields.take("albedo")) grid.albedo = read_cells(*albedo, budget);
  if (const auto emission = fields.take("emission")) grid.emission = read_cells(*emission, budget);
  const auto placement = fields.take("placement");
  grid.placement = placement ? narrow(read_transform(*placement)) : centered_placement(grid.size());
  fields.finish();
  return grid;
}

GridKind kind_of(const Grid& grid) {
  if (!grid.declared()) return GridKind::Stored;
  return std::holds_alternative<FacedPattern>(grid.declared()->pattern) ? GridKind::Faced : GridKind::Cloud;
}

Json grid_json(const Grid& grid) {
  Json fields = Json::object();
  if (grid.declared()) {
    fields = changed_fields(*grid.declared(), default_cells(kind_of(grid)));
  } else {
    fields.add("density", cells_json(std::get<Cells>(grid.density)));
  }
  if (grid.albedo) fields.add("albedo", cells_json(*grid.albedo));
  if (grid.emission) fields.add("emission", cells_json(*grid.emission));
  if (grid.placement != centered_placement(grid.size()))
    fields.add("placement", transform_json(widen(grid.placement)));
  return fields;
}

}  // namespace glimmer::native
