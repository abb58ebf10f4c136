#include "glimmer/engine/device_scene/device_panes.h"

#include <algorithm>

#include "glimmer/engine/device_scene/probe_panes.h"

namespace glimmer {
namespace {

/// A sheet of this roughness blurs light by a degree or two.
constexpr float kRoughestPane = 0.12f;

constexpr uint32_t kProbesForSolid = kPaneProbes * static_cast<uint32_t>(ProbeKind::Count);

/// Every edit probes them again. Any smaller ones are left to photons.
constexpr size_t kMostProbedSolids = 4096;

bool lets_light_through(const MaterialParameters& material) {
  return material.transmission > 0.0f && !material.unlit;
}

bool is_pane_of_any_shape(const MaterialParameters& material, bool solids_are_panes, float roughest) {
  if (!lets_light_through(material)) return false;
  const bool is_smooth = Ggx::of(material.roughness).is_smooth();
  if (!material.thin_walled) return is_smooth && solids_are_panes;
  return is_smooth || material.roughness <= roughest || material.has_texture(TextureSlot::Roughness);
}

/// A path that a rough face or a medium scattered would enter the glass bent, and leave it unbent.
bool may_be_solid_pane(const MaterialParameters& material) {
  return lets_light_through(material) && material.is_solid() && !material.has_medium() &&
         Ggx::of(material.roughness, material.anisotropy).is_smooth();
}

/// `exits` has the far instance of each probe that passed. Those near a pane's rim cannot, and most of a
/// box's triangles are its rim.
bool is_pane_by_probes(std::span<const uint32_t> exits) {
  const auto share_passed = [&](ProbeKind kind) {
    const auto failed =
        std::ranges::count(exits.subspan(static_cast<size_t>(kind) * kPaneProbes, kPaneProbes), kNone);
    return 1.0f - static_cast<float>(failed) / kPaneProbes;
  };
  constexpr float kMost = 2.0f / 3.0f;
  return (share_passed(ProbeKind::Slab) > kMost && share_passed(ProbeKind::Detail) > 0.1f) ||
         share_passed(ProbeKind::Shade) > kMost;
}

/// The two faces of one piece of glass may be instances of their own. Light that only one of them bent would
/// have the wrong brightness, so both are panes or neither is.
void flag_solids(std::span<const Caster> solids, std::span<const uint32_t> exits,
                 std::vector<uint8_t>& flags) {
  const auto exits_of = [&](size_t solid) { return exits.subspan(solid * kProbesForSolid, kProbesForSolid); };
  for (size_t solid = 0; solid < solids.size(); ++solid)
    flags[solids[solid].instance] = is_pane_by_probes(exits_of(solid));
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (size_t solid = 0; solid < solids.size(); ++solid) {
      for (const uint32_t other : exits_of(solid)) {
        if (other == kNone || flags[other] == flags[solids[solid].instance]) continue;
        flags[other] = flags[solids[solid].instance] = 0;
        has_changed = true;
      }
    }
  }
}

}  // namespace

void DevicePanes::rebuild(const Scene& scene, const InstanceTable& instances, const World& world,
                          const Tracer& tracer) {
  const bool is_auto = scene.paths.integrator == Integrator::Auto;
  roughest_ = is_auto ? kRoughestPane : 0.0f;
  flags_ = {};
  if (!world.has.clear_surfaces) return solids_.clear();

  std::vector<uint8_t> flags(instances.size());
  if (is_auto) {
    solids_.rebuild(scene, instances, may_be_solid_pane, kMostProbedSolids);
    flag_solids(solids_.list(), probe_solids(world, tracer), flags);
  }
  for (uint32_t instance = 0; instance < flags.size(); ++instance) {
    if (is_pane_of_any_shape(scene.materials[instances.material(instance)].parameters,
                             scene.paths.solid_panes, roughest_))
      flags[instance] = 1;
  }
  if (std::ranges::count(flags, 1) > 0) flags_ = Buffer(device_, flags);
}

std::vector<uint32_t> DevicePanes::probe_solids(const World& world, const Tracer& tracer) const {
  const auto count = static_cast<uint32_t>(solids_.list().size()) * kProbesForSolid;
  if (count == 0) return {};
  const Buffer<Ray> rays(device_, count);
  const Buffer<PaneProbe> probes(device_, count);
  const Buffer<Hit> hits(device_, count);
  const Buffer<uint32_t> exits(device_, count);
  const auto cursor = zeroed_buffer<uint32_t>(device_, 1);
  launch(device_, count,
         kernels::StartPaneProbes{world.scene, world.lights.local, solids_.view().list, rays.span(),
                                  probes.span()});
  tracer.trace(device_, Query::Closest, {{count}, rays.data(), hits.data(), exits.data(), cursor.data()},
               nullptr);
  launch(device_, count,
         kernels::JudgePaneProbes{world.scene, probes.span(), rays.span(), hits.span(), exits.span()});
  return exits.download();
}

}  // namespace glimmer
