#include "glimmer/io/import/udim.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/parallel.h"

namespace glimmer {
namespace {

constexpr std::string_view kTileMark = "<udim>";
constexpr uint32_t kFirstTile = 1001;
constexpr uint32_t kTilesInRow = 10;
constexpr uint32_t kTileRows = 10;

size_t find_tile_mark(std::string_view reference) {
  return ascii_lowercase(std::string(reference)).find(kTileMark);
}

struct Tile {
  glm::uvec2 place;
  std::filesystem::path file;
  AnyImage image;
};

std::vector<Tile> find_tiles(const std::string& reference, const Import& import) {
  const auto name_of = [&](uint32_t index) {
    return std::string(reference).replace(find_tile_mark(reference), kTileMark.size(),
                                          std::to_string(kFirstTile + index));
  };
  std::vector<Tile> tiles;
  for (uint32_t index = 0; index < kTilesInRow * kTileRows; ++index) {
    if (std::error_code ignored; exists(import.locate(name_of(index)), ignored))
      tiles.push_back({{index % kTilesInRow, index / kTilesInRow}, import.resolve(name_of(index))});
  }
  // Reading the first tile gives the usual error, and has the window watch for it.
  if (tiles.empty()) tiles.push_back({{0, 0}, import.resolve(name_of(0))});
  return tiles;
}

/// Every tile gets the size of the largest, unless the atlas would then be too large for a GPU. Tiny ones are
/// enlarged, since half a texel of each blends into its neighbour.
ImageSize atlas_cell(std::span<const Tile> tiles, glm::uvec2 grid) {
  constexpr uint32_t kLongestSide = 32768;
  constexpr size_t kMostPixels = size_t{1} << 28;
  glm::uvec2 cell(256);
  for (const Tile& tile : tiles)
    cell = glm::max(cell, glm::uvec2(size_of(tile.image).width, size_of(tile.image).height));
  const auto fits = [&](glm::uvec2 size) {
    return std::max(size.x, size.y) <= kLongestSide && size_t{size.x} * size.y <= kMostPixels;
  };
  while (!fits(cell * grid)) cell = (cell + 1u) / 2u;
  return {cell.x, cell.y};
}

template <class Pixel>
void draw_tile(const AnyImage& tile, bool srgb, ImageSize cell, glm::uvec2 corner, Image<Pixel>& atlas) {
  const auto* alike = std::get_if<Image<Pixel>>(&tile);
  const Sampling sampling{.srgb = srgb, .wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp};
  run_jobs(cell.height, [&](size_t y) {
    for (uint32_t x = 0; x < cell.width; ++x) {
      Pixel& pixel = atlas.at(corner.x + x, corner.y + y);
      if (alike && alike->size == cell) {
        pixel = alike->at(x, y);
      } else if constexpr (std::is_same_v<Pixel, Rgba8>) {
        pixel = encode_texel(image_value(tile, sampling, texel_center(x, y, cell)), srgb);
      } else {
        pixel = image_value(tile, sampling, texel_center(x, y, cell));
      }
    }
  });
}

}  // namespace

bool names_tiles(std::string_view reference) { return find_tile_mark(reference) != std::string::npos; }

TileAtlas read_tiles(const std::string& reference, ImageContent content, const Import& import) {
  std::vector<Tile> tiles = find_tiles(reference, import);
  run_jobs(tiles.size(), [&](size_t index) { tiles[index].image = read_image(tiles[index].file, content); });
  glm::uvec2 lowest(kNone);
  glm::uvec2 highest(0);
  for (const Tile& tile : tiles) {
    lowest = glm::min(lowest, tile.place);
    highest = glm::max(highest, tile.place);
  }
  const glm::uvec2 grid = highest - lowest + 1u;
  const ImageSize cell = atlas_cell(tiles, grid);
  const ImageSize size{cell.width * grid.x, cell.height * grid.y};
  const bool has_floats = std::ranges::any_of(
      tiles, [](const Tile& tile) { return std::holds_alternative<FloatImage>(tile.image); });

  // A mesh's v has been flipped, so the top of the highest row is at minus that row's number.
  const Vec2 step = 1.0f / Vec2(grid);
  TileAtlas atlas{has_floats ? AnyImage(FloatImage(size, Vec4(0, 0, 0, 1))) : AnyImage(ByteImage(size)),
                  {Vec2(step.x, 0.0f), Vec2(0.0f, step.y), step * Vec2(-Vec2(lowest).x, highest.y)}};
  for (const Tile& tile : tiles) {
    const glm::uvec2 corner(cell.width * (tile.place.x - lowest.x), cell.height * (highest.y - tile.place.y));
    std::visit(
        [&](auto& image) { draw_tile(tile.image, content == ImageContent::Color, cell, corner, image); },
        atlas.image);
  }
  return atlas;
}

}  // namespace glimmer
