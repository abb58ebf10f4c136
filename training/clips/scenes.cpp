#include "scenes.h"

#include "glimmer/io/samples.h"
#include "glimmer/scene/mesh_shapes.h"
#include "materials.h"
#include "shapes.h"

namespace glimmer::training {
namespace {

class SceneMaker {
 public:
  explicit SceneMaker(Dice& dice) : dice_(dice), builder_(made_.scene, "training") {}

  RandomScene make() && {
    const Vec3 size{dice_.scale(3.0f, 10.0f), dice_.scale(2.4f, 6.0f), dice_.scale(3.0f, 10.0f)};
    made_.room = {Vec3(0.0f), size};
    const bool has_walls = dice_.chance(0.78f);
    const bool is_day = dice_.chance(0.75f);
    if (is_day) choose_environment(has_walls);
    add_block(has_walls ? Vec3(-0.2f) : Vec3(-15.0f, -0.2f, -15.0f),
              {size.x + (has_walls ? 0.2f : 15.0f), 0.0f, size.z + (has_walls ? 0.2f : 15.0f)},
              add_wall_material(builder_, dice_));
    if (has_walls) add_walls(is_day);
    if (dice_.chance(0.3f)) add_colonnade();
    add_objects();
    for (uint32_t count = is_day && dice_.chance(0.6f) ? 0 : static_cast<uint32_t>(dice_.scale(1.0f, 7.0f));
         count > 0; --count)
      add_lamp();
    if (dice_.chance(0.1f)) add_medium();
    return std::move(made_);
  }

 private:
  Vec3 size() const { return made_.room.upper; }

  void add_block(Vec3 lower, Vec3 upper, uint32_t material, const Transform& frame = {}) {
    builder_.add_mesh("", make_box(upper - lower), material, frame * translation(0.5f * (lower + upper)));
  }

  void choose_environment(bool is_indoors) {
    constexpr std::array kKinds = {EnvironmentKind::Color, EnvironmentKind::Sky, EnvironmentKind::Studio,
                                   EnvironmentKind::DarkStudio};
    made_.scene.environment = {
        .kind = dice_.chance(0.55f) ? EnvironmentKind::Daylight : kKinds[dice_.below(kKinds.size())],
        .color = dice_.tint(0.3f),
        .intensity = is_indoors ? 8.0f : 1.0f,
        .rotation = dice_.uniform(0.0f, 360.0f),
        .daylight = {dice_.uniform(8.0f, 70.0f), dice_.uniform(-180.0f, 180.0f), dice_.uniform(1.5f, 6.0f)}};
  }

  void add_walls(bool is_day) {
    const uint32_t usual = add_wall_material(builder_, dice_);
    for (uint32_t side = 0; side < 4; ++side) {
      const Vec2 sides = side % 2 == 0 ? Vec2(size().x, size().z) : Vec2(size().z, size().x);
      const Transform frame = translation({0.5f * size().x, 0.0f, 0.5f * size().z}) *
                              rotation({0, 1, 0}, 90.0f * static_cast<float>(side)) *
                              translation({-0.5f * sides.x, 0.0f, 0.5f * sides.y});
      const uint32_t material = dice_.chance(0.7f) ? usual : add_wall_material(builder_, dice_);
      if (is_day && (side == 0 || dice_.chance(0.3f))) {
        add_wall_with_window(frame, sides.x, material);
      } else {
        add_block({-0.2f, 0.0f, 0.0f}, {sides.x + 0.2f, size().y, 0.2f}, material, frame);
      }
      for (uint32_t count = dice_.chance(0.5f) ? 1 + dice_.below(3) : 0; count > 0; --count) {
        const Vec3 extent{sides.x, dice_.scale(0.06f, 0.5f), dice_.scale(0.02f, 0.3f)};
        builder_.add_mesh("", make_moulding(dice_), usual,
                          frame *
                              translation({0.5f * sides.x, dice_.uniform() * size().y, -0.5f * extent.z}) *
                              scaling(extent));
      }
    }
    const float covered = is_day && dice_.chance(0.4f) ? dice_.uniform(0.1f, 0.9f) : 1.0f;
    add_block({-0.2f, size().y, -0.2f}, {covered * size().x + 0.2f, size().y + 0.2f, size().z + 0.2f}, usual);
  }

  void add_wall_with_window(const Transform& frame, float width, uint32_t material) {
    const Vec2 wall(width, size().y);
    const Vec2 opening = wall * Vec2{dice_.uniform(0.15f, 0.7f), dice_.uniform(0.3f, 0.75f)};
    const Vec2 lower = (wall - opening) * (0.1f + 0.8f * dice_.uniform2());
    const Vec2 upper = lower + opening;
    add_block({-0.2f, 0.0f, 0.0f}, {lower.x, wall.y, 0.2f}, material, frame);
    add_block({upper.x, 0.0f, 0.0f}, {wall.x + 0.2f, wall.y, 0.2f}, material, frame);
    add_block({lower.x, 0.0f, 0.0f}, {upper.x, lower.y, 0.2f}, material, frame);
    add_block({lower.x, upper.y, 0.0f}, {upper.x, wall.y, 0.2f}, material, frame);
    const Transform pane = frame * translation({0.5f * (lower + upper), 0.1f}) * scaling({opening, 1.0f});
    if (dice_.chance(0.5f))
      builder_.add_mesh("", make_slats(dice_), material,
                        pane * rotation({0, 0, 1}, dice_.chance(0.5f) ? 90.0f : 0.0f));
    const Mesh sheet = make_quad({0.0f, 0.0f, 0.05f}, {0, 1, 0}, {1, 0, 0});
    if (dice_.chance(0.15f)) {
      builder_.add_mesh(
          "", sheet,
          builder_.add_material(
              "", {.base_color = Vec3(1.0f), .roughness = 0.0f, .transmission = 1.0f, .thin_walled = true}),
          pane);
    } else if (dice_.chance(0.25f)) {
      builder_.add_mesh("", sheet,
                        builder_.add_material(
                            "", {.base_color = Vec3(0.0f), .emission_strength = dice_.scale(3.0f, 20.0f)}),
                        pane);
    }
  }

  /// A row of columns, with a gallery on one side of them.
  void add_colonnade() {
    const uint32_t stone = add_wall_material(builder_, dice_);
    const Mesh column = make_column(dice_);
    const float width = dice_.scale(0.15f, 0.7f);
    const float height = dice_.uniform(0.45f, 0.85f) * size().y;
    const float x = dice_.uniform(0.15f, 0.45f) * size().x;
    const uint32_t count = 2 + dice_.below(6);
    for (uint32_t index = 0; index < count; ++index) {
      const float z = (static_cast<float>(index) + 0.5f) * size().z / static_cast<float>(count);
      made_.objects.push_back(builder_.add_mesh(
          "", column, stone, translation({x, 0.5f * height, z}) * scaling({width, height, width})));
    }
    add_block({0.0f, height, 0.0f}, {x + 0.5f * width, height + 0.3f, size().z}, stone);
  }

  /// Each large object has smaller ones on and around it.
  void add_objects() {
    std::vector<uint32_t> materials(10);
    for (uint32_t& material : materials) material = add_object_material(builder_, dice_);
    const uint32_t leaves = add_leaf_material(builder_, dice_);
    const auto add_object = [&](Vec3 foot, Vec3 extent) {
      const bool is_plant = dice_.chance(0.07f);
      const Transform turn =
          dice_.chance(0.2f) ? rotation(dice_.direction(), dice_.uniform(0.0f, 180.0f))
                             : rotation({0, 1, 0}, dice_.chance(0.5f) ? 90.0f : dice_.uniform(0.0f, 360.0f));
      Mesh mesh = is_plant ? make_foliage(dice_) : make_random_object(dice_);
      made_.objects.push_back(
          builder_.add_mesh("", std::move(mesh), is_plant ? leaves : materials[dice_.below(materials.size())],
                            translation(foot + Vec3(0.0f, 0.5f * extent.y, 0.0f)) * turn * scaling(extent)));
    };
    for (uint32_t count = 2 + dice_.below(17); count > 0; --count) {
      const Vec3 foot =
          size() * dice_.uniform3(0.0f, 1.0f) * Vec3(1.0f, dice_.chance(0.2f) ? 0.7f : 0.0f, 1.0f);
      const Vec3 extent{dice_.scale(0.3f, 1.8f), dice_.scale(0.3f, 2.4f), dice_.scale(0.3f, 1.8f)};
      add_object(foot, extent);
      for (uint32_t small = dice_.below(6); small > 0; --small) {
        const Vec3 offset = extent * dice_.uniform3(-0.5f, 0.5f);
        const float side = dice_.scale(0.06f, 0.5f);
        add_object(foot + Vec3(offset.x, extent.y, offset.z), side * dice_.uniform3(0.6f, 1.4f));
      }
    }
  }

  void add_lamp() {
    const Vec3 position =
        size() * Vec3{dice_.uniform(0.1f, 0.9f), dice_.uniform(0.4f, 0.97f), dice_.uniform(0.1f, 0.9f)};
    const Vec3 color = dice_.tint(0.5f);
    const float intensity = dice_.scale(0.5f, 10.0f);
    const float side = dice_.scale(0.04f, 1.2f);
    const float kind = dice_.uniform();
    if (kind < 0.45f) {
      const float facing = dice_.chance(0.25f) ? -side : side;
      builder_.add_rectangle_light("", position, {side, 0.0f, 0.0f}, {0.0f, 0.0f, facing},
                                   color * (3.0f * intensity / square(side)));
    } else if (kind < 0.7f) {
      builder_.add_sphere_light("", {position, 0.25f * side}, color * (5.0f * intensity / square(side)));
    } else {
      builder_.place_light({.kind = kind < 0.85f ? LightKind::Point : LightKind::Spot,
                            .color = color,
                            .intensity = intensity,
                            .inner_angle = 20.0f},
                           position, dice_.direction() - Vec3(0, 1, 0));
    }
  }

  void add_medium() {
    const bool is_haze = dice_.chance(0.5f);
    const uint32_t material = builder_.add_material(
        "", {.medium_only = true,
             .medium_density = is_haze ? dice_.scale(0.02f, 0.3f) : dice_.scale(1.0f, 12.0f),
             .medium_albedo = dice_.tint(0.3f) * dice_.uniform(0.5f, 1.0f),
             .medium_anisotropy = dice_.uniform(0.0f, 0.6f)});
    if (is_haze) return add_block(Vec3(0.01f), size() - 0.01f, material);
    static const std::shared_ptr<const Geometry> cloud = make_cloud().geometries[0];
    made_.scene.geometries.push_back(cloud);
    const Transform place = translation(0.5f * size()) *
                            rotation(dice_.direction(), dice_.uniform(0.0f, 180.0f)) *
                            scaling(Vec3(size().y));
    const uint32_t node =
        builder_.add_node({.transform = place,
                           .geometry = static_cast<uint32_t>(made_.scene.geometries.size() - 1),
                           .material = material});
    made_.objects.insert(made_.objects.end(), made_.objects.size(), node);
  }

  Dice& dice_;
  RandomScene made_;
  SceneBuilder builder_;
};

}  // namespace

RandomScene make_random_scene(Dice& dice) { return SceneMaker(dice).make(); }

}  // namespace glimmer::training
