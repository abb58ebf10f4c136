#include "glimmer/engine/device_scene/coincident_surfaces.h"

#include <algorithm>
#include <map>

#include "glimmer/integrator/ray_query.h"
#include "glimmer/math/frame.h"
#include "glimmer/math/hash.h"
#include "glimmer/math/sampling.h"

namespace glimmer {
namespace {

constexpr uint32_t kMostProbesEach = 32;

/// An instance, as far as it matters here.
struct Body {
  uint32_t instance;
  const Node& node;
  const Geometry& geometry;
  const MaterialParameters& material;
  const Transform& to_world;

  Body(const Scene& scene, const InstanceTable& instances, uint32_t index)
      : instance(index),
        node(scene.nodes[instances.node(index)]),
        geometry(*scene.geometries[node.geometry]),
        material(scene.materials[node.material].parameters),
        to_world(instances.to_world(index)) {}

  bool can_be_offset() const {
    const ShapeSet* shapes = geometry.as<ShapeSet>();
    const bool is_rigid = geometry.is_mesh() ? !geometry.rig() : shapes && shapes->size() == 1;
    return is_rigid && geometry.primitive_count() > 0 && !material.medium_only;
  }

  bool is_cut_out() const { return material.alpha_mode != AlphaMode::Opaque; }
  float size() const { return length(transform_magnitudes(to_world.linear, geometry.bounds().size())); }
  /// Of two that are equally large, the later one counts as the smaller, as it would be drawn on top.
  bool is_smaller_than(const Body& other) const {
    return std::pair(size(), other.instance) < std::pair(other.size(), instance);
  }

  Vec3 world_normal(Vec3 local) const {
    return normalize_or(Instance{to_world}.scaled_world_normal(local), Vec3(0.0f));
  }
  /// How far the surface moves in the world for each unit that it is offset, where it has this normal.
  float scale_along(Vec3 normal) const { return length(normal * to_world.linear); }

  /// How far a hit on one of its primitives may be misplaced, by rounding and by the six digits of text
  /// formats.
  float tolerance_at(uint32_t primitive, Vec3 position) const {
    const Bounds box = geometry.spot_bounds(primitive);
    return 1e-6f * size() + 32.0f * kRoundoff *
                                (max_component(magnitudes(position)) +
                                 max_component(transform_magnitudes(to_world.linear, box.size())));
  }
};

struct Probe {
  uint32_t instance;
  Vec3 position;
  Vec3 normal;
  float tolerance;  ///< What lies this near along the normal coincides with it.
};

Probe place_probe(const Body& body, float share, Random& random) {
  const auto primitive = min(static_cast<uint32_t>(share * body.geometry.primitive_count()),
                             body.geometry.primitive_count() - 1);
  Vec3 local;
  Vec3 normal;
  if (body.geometry.is_mesh()) {
    const Triangle triangle = body.geometry.spot_triangle(primitive);
    // Kept off the edges, where the faces of a neighbour may meet them.
    local =
        interpolate(triangle.a, triangle.b, triangle.c, 0.1f + 0.7f * sample_barycentrics(random.uniform2()));
    normal = normalize_or(triangle.scaled_normal(), Vec3(0.0f));
  } else {
    visit_shape((*body.geometry.as<ShapeSet>())[primitive], [&](const auto& shape) {
      local = shape.sample(shape.bounds().center(), random.uniform2());
      normal = shape.normal(local);
    });
  }
  const Vec3 position = transform_point(body.to_world, local);

  return {body.instance, position, body.world_normal(normal), body.tolerance_at(primitive, position)};
}

/// It is slanted, so that rounding treats it as it does a camera's ray.
Ray ray_through(const Probe& probe, float side, Random& random) {
  const Vec3 direction = frame_about(-side * probe.normal).to_world({sample_disk(random.uniform2()), 1.0f});
  const float reach = probe.normal == Vec3(0.0f) ? 0.0f : probe.tolerance;
  return {probe.position - reach * direction, 0.0f, reach * direction, 2.0f};
}

/// All that the probes of one instance found of one other.
struct Contact {
  uint32_t probes = 0;
  bool faces_alike = false;
  Vec3 normal{0.0f};
  float error = 0.0f;  ///< How far rounding can misplace a hit on either.
};

/// Which body of a pair gives way, and in which direction along its normals.
struct Move {
  const Body* body = nullptr;
  float sign = 1.0f;
};

/// A move that has been decided on.
struct Parting {
  Body body;
  uint32_t anchor;  ///< The instance that it must stay in front of, or kNone.
  Vec3 normal;
  float distance;  ///< In the world.
};

/// Two solids that touch must overlap, or a ray would pass through air between them.
Move part_facing(const Body& a, const Body& b) {
  constexpr float kDensestLiquid = 1.42f;
  if (a.material.is_solid() && b.material.is_solid()) return {a.is_smaller_than(b) ? &a : &b};
  const Body& solid = a.material.is_solid() ? a : b;
  if (!solid.material.is_solid()) return {};
  return {&solid, solid.material.ior < kDensestLiquid ? 1.0f : -1.0f};
}

Move part_overlaid(const Body& probed, const Body& other, bool lies_mostly_on_it) {
  if (probed.node.material == other.node.material ||
      (probed.material.is_solid() && other.material.is_solid()))
    return {};
  if (probed.is_cut_out() != other.is_cut_out()) return {probed.is_cut_out() ? &probed : &other};
  return {probed.is_smaller_than(other) && (probed.is_cut_out() || lies_mostly_on_it) ? &probed : nullptr};
}

using Contacts = std::map<std::pair<uint32_t, uint32_t>, Contact>;

/// Two rays belong to each probe, one from either side.
Contacts gather_contacts(const Scene& scene, const InstanceTable& instances, std::span<const Probe> probes,
                         std::span<const RayHit> hits) {
  constexpr float kParallel = 0.999f;
  Contacts contacts;
  for (size_t index = 0; index < hits.size(); ++index) {
    const Probe& probe = probes[index / 2];
    const auto met = static_cast<uint32_t>(hits[index].instance);
    const float cosine = dot(hits[index].normal, probe.normal);
    if (met == kNone || met == probe.instance || std::abs(cosine) < kParallel) continue;
    const Body other(scene, instances, met);
    Contact& contact = contacts[{probe.instance, met}];
    const float error = max(probe.tolerance, other.tolerance_at(hits[index].primitive, probe.position));
    contact = {contact.probes + 1, cosine > 0.0f, probe.normal, max(contact.error, error)};
  }
  return contacts;
}

std::vector<Parting> plan_partings(const Scene& scene, const InstanceTable& instances,
                                   const Contacts& contacts, uint32_t probes_each) {
  std::vector<Parting> partings;
  for (const auto& [pair, contact] : contacts) {
    const Body a(scene, instances, pair.first);
    const Body b(scene, instances, pair.second);
    const Move move =
        contact.faces_alike ? part_overlaid(a, b, 4 * contact.probes >= probes_each) : part_facing(a, b);
    if (!move.body || !move.body->can_be_offset() || a.node.geometry == b.node.geometry) continue;
    const Body& anchor = move.body == &a ? b : a;
    // The smaller of two decals on one wall goes further, and so ends up on top.
    const float smallness =
        contact.faces_alike ? max(std::log2(anchor.size() / move.body->size()), 0.0f) : 0.0f;
    const float gap = min((6.0f + 3.0f * smallness) * contact.error, 1e-2f * move.body->size());
    partings.push_back(
        {*move.body, contact.faces_alike ? anchor.instance : kNone, contact.normal, move.sign * gap});
  }
  return partings;
}

/// Larger bodies go first, since what lies on one has to move with it.
std::vector<SurfaceOffset> to_offsets(std::span<const Parting> partings) {
  std::multimap<float, const Parting*> by_size;
  for (const Parting& parting : partings) by_size.emplace(-parting.body.size(), &parting);
  std::map<uint32_t, float> moved;      // In the world, by instance.
  std::map<uint32_t, float> distances;  // In its own units, by geometry.
  const auto raise = [](std::map<uint32_t, float>& values, uint32_t key, float value) {
    float& kept = values.try_emplace(key, value).first->second;
    kept = max(kept, value);
  };
  for (const auto& [size, parting] : by_size) {
    const float distance =
        parting->distance + (moved.contains(parting->anchor) ? max(moved[parting->anchor], 0.0f) : 0.0f);
    const float local = distance / parting->body.scale_along(parting->normal);
    if (!is_finite(local)) continue;
    raise(moved, parting->body.instance, distance);
    raise(distances, parting->body.node.geometry, local);
  }
  std::vector<SurfaceOffset> offsets;
  offsets.reserve(distances.size());
  for (const auto& [geometry, distance] : distances) offsets.push_back({geometry, distance});
  return offsets;
}

}  // namespace

std::vector<SurfaceOffset> find_coincident_surfaces(const Device& device, const Tracer& tracer,
                                                    const SceneView& view, const Scene& scene,
                                                    const InstanceTable& instances,
                                                    std::span<const uint32_t> probed, uint32_t most_probes) {
  if (probed.empty() || instances.size() < 2) return {};
  const auto probes_each = std::min<uint32_t>(most_probes / probed.size(), kMostProbesEach);
  std::vector<Probe> probes;
  std::vector<Ray> rays;
  for (const uint32_t instance : probed) {
    const Body body(scene, instances, instance);
    if (instances.is_hidden(instance) || !body.can_be_offset()) continue;
    Random random(0);
    for (uint32_t index = 0; index < probes_each; ++index) {
      const Probe& probe =
          probes.emplace_back(place_probe(body, (index + random.uniform()) / probes_each, random));
      for (const float side : {1.0f, -1.0f}) rays.push_back(ray_through(probe, side, random));
    }
  }
  if (rays.empty()) return {};
  RayQuery query(device, rays);
  query.vary_ties();
  query.trace(tracer, Query::Closest);
  const Contacts contacts = gather_contacts(scene, instances, probes, query.download(view));
  return to_offsets(plan_partings(scene, instances, contacts, probes_each));
}

}  // namespace glimmer
