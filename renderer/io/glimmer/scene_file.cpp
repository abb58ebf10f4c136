#include "glimmer/io/glimmer/scene_file.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/reader/loader.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/ies/ies.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/animation.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {

namespace fs = std::filesystem;

OpenedScene open_scene(const fs::path& path, const LoadOptions& options, Roots roots) {
  return native::Loader().open(path, options, roots);
}

void save_scene(const fs::path& path, const Scene& scene, const Provenance& provenance) {
  referenced_files(scene, provenance).check_outputs({path});
  std::string text;
  try {
    Json root = native::to_scene_json(scene, provenance).root;
    native::record_folder(root, path);
    native::make_paths_relative(root, path,
                                provenance.own ? provenance.own->former_paths : native::FormerPaths());
    text = print_json(root);
  } catch (const std::exception& error) {
    throw FileError(path, std::string("cannot be written: ") + error.what());
  }
  write_file_atomically(path, text);
}

OpenedScene reload_scene(const Scene& scene, const Provenance& provenance) {
  OpenedScene opened = native::reread_scene(native::to_scene_json(scene, provenance), provenance);
  // An exporter may delete a model before it writes the new one, and the scene must not lose it meanwhile.
  FileSet known;
  for (const MissingFile& file : provenance.missing_imports) known.insert(file.path);
  for (const MissingFile& file : opened.provenance.missing_imports) {
    if (!known.contains(file.path)) throw FileError(file.path, "the file has gone");
  }
  return opened;
}

std::optional<ImportOfNode> import_of(const Scene& scene, const Provenance& provenance, uint32_t node) {
  for (; node != kNone; node = scene.nodes[node].parent) {
    for (const auto& source : provenance.sources) {
      const SharedVector<Node>& nodes = source->original.nodes;
      if (std::ranges::find(nodes, scene.nodes[node].id, &Node::id) == nodes.end()) continue;
      return ImportOfNode{source->name, source->read_as};
    }
  }
  return std::nullopt;
}

namespace {

/// Only what differs is stored, so the rest goes on following what the file declares.
void store_changes(const Interpretation& wanted, const Interpretation& before, Json& entry) {
  if (wanted.up != before.up) entry.set("up", split_choices(kUpAxisNames)[static_cast<size_t>(wanted.up)]);
  if (wanted.scale != before.scale) entry.set("units", shortest_number(wanted.scale));
  if (wanted.fineness != before.fineness) entry.set("fineness", shortest_number(wanted.fineness.value()));
  if (wanted.variant_sets == before.variant_sets) return;
  std::string choices;
  for (const VariantSet& set : wanted.variant_sets) {
    if (!set.chosen.empty()) choices += (choices.empty() ? "" : ",") + set.name + '=' + set.chosen;
  }
  entry.set("variant", choices);
}

}  // namespace

OpenedScene reinterpret_import(const Scene& scene, const Provenance& provenance, const ImportOfNode& import) {
  const auto source_in = [&](const Provenance& any) -> const native::Source& {
    const auto found =
        std::ranges::find(any.sources, import.name, [](const auto& source) { return source->name; });
    if (found == any.sources.end()) throw FileError(import.name, "it is no longer in the scene");
    return **found;
  };
  const native::Source& before = source_in(provenance);
  native::SceneJson json = native::to_scene_json(scene, provenance);
  if (Json* imports = json.root.find("imports"); imports && imports->find(import.name)) {
    Json& entry = *imports->find(import.name);
    store_changes(import.read_as, before.read_as, entry);
    entry.remove("fingerprints");  // Their boxes are in the old units, and the file's order has not changed.
  }
  OpenedScene opened = native::reread_scene(json, provenance);

  // The edit of a top node that has been moved holds its whole transform, and so the old axes and units too.
  const native::Source& after = source_in(opened.provenance);
  for (uint32_t index = 0; index < min(before.original.nodes.size(), after.original.nodes.size()); ++index) {
    const Node& old = before.original.nodes[index];
    const Node& fresh = after.original.nodes[index];
    if (old.id != fresh.id || old.transform == fresh.transform) continue;
    for (const uint32_t node : find_nodes(opened.scene, {&fresh.id, 1})) {
      const Transform now = opened.scene.nodes[node].transform;
      const Transform turned = now * inverse(old.transform) * fresh.transform;
      if (now != fresh.transform && is_finite(turned.linear))
        move_node(opened.scene.nodes.edit(node), turned);
    }
  }
  return opened;
}

AddedFile add_file(Scene& scene, Provenance& provenance, const fs::path& path, const LoadOptions& options) {
  return add_files(scene, provenance, {path}, options);
}

AddedFile add_files(Scene& scene, Provenance& provenance, const std::vector<fs::path>& paths,
                    const LoadOptions& options) {
  native::KeyMaker names;
  for (const auto& source : provenance.sources) names.take(source->name);
  AddedFile added;
  native::Loader loader;
  SharedVector<MissingFile> missing = provenance.missing_imports;
  std::vector<native::Source> sources;
  for (const fs::path& path : paths) {
    sources.push_back(
        {.name = names.take_own(path.stem()), .path = path, .options = options, .grouped = true});
    loader.load(sources.back(), added.warnings, missing);
  }

  native::GeometryIndices geometries;
  std::vector<StatedPlacement> placements = stated_placements(scene);
  for (native::Source& source : sources) {
    added.node = scene.nodes.size();
    native::append_source(source, scene, geometries);
    native::append_variants(source, added.node, scene);
    std::ranges::copy(stated_placements(source.original), std::back_inserter(placements));
  }
  choose_origins(scene, placements);
  for (native::Source& source : sources) {
    const native::Views views = native::placed_views(source, {}, scene.origin);
    for (const NamedCamera& camera : views.cameras) scene.cameras.push_back(camera);
    for (const CameraPath& flight : views.paths) scene.camera_paths.push_back(flight);
    provenance.sources.push_back(std::make_shared<const native::Source>(std::move(source)));
  }
  provenance.missing_imports = missing;
  return added;
}

Texture load_texture(const fs::path& path, const Sampling& sampling) {
  return {path.filename(), native::read_image_file(native::absolute_path(path), content_of(sampling.srgb)),
          sampling};
}

void load_environment_image(Environment& environment, const fs::path& path) {
  environment.image = std::make_shared<const FloatImage>(read_environment_map(path));
  environment.image_name = path.filename();
  environment.image_path = native::absolute_path(path);
  environment.kind = EnvironmentKind::Image;
}

void load_backplate(Backdrop& backdrop, const fs::path& path) {
  // It is shown as it is, so bytes lose nothing, and a photograph would be very large in floats.
  const FloatImage linear = read_environment_map(path);
  ByteImage bytes(linear.size);
  std::ranges::transform(linear.pixels, bytes.pixels.begin(),
                         [](Vec4 pixel) { return encode_texel({Vec3(pixel), 1.0f}, true); });
  backdrop.image = std::make_shared<const AnyImage>(std::move(bytes));
  backdrop.image_path = native::absolute_path(path);
  backdrop.background = Background::Image;
}

void load_light_profile(PunctualLight& light, const fs::path& path) {
  LightProfile profile = parse_ies(read_file(path), path);
  light.kind = LightKind::Point;
  light.intensity = profile.candela / (kLumensPerUnit * max(luminance(light.color), 1e-3f));
  light.profile = std::make_shared<const AnyImage>(std::move(profile.shares));
  light.profile_path = native::absolute_path(path);
}

std::optional<Material> original_material(const Scene& scene, const Provenance& provenance,
                                          uint32_t material) {
  for (size_t index = provenance.sources.size(); index > 0; --index) {
    const native::Source& source = *provenance.sources[index - 1];
    const uint32_t local = material - source.first_material;
    if (local >= source.original.materials.size()) continue;
    // If adding the file was undone, its material indices now belong to other materials.
    const auto& geometries = source.original.geometries;
    if (!geometries.empty() && std::ranges::find(scene.geometries, geometries[0]) == scene.geometries.end()) {
      continue;
    }
    return native::placed_material(source, local);
  }
  if (material < provenance.opened_materials.size()) return provenance.opened_materials[material];
  return std::nullopt;
}

Transform map_to_world(const Scene& scene, const Provenance& provenance, uint32_t node) {
  for (const auto& source : provenance.sources) {
    for (uint32_t index = 0; index < source->original.nodes.size(); ++index) {
      if (source->original.nodes[index].id != scene.nodes[node].id) continue;
      // Every format of voxels but the scene's own has z up.
      const UpAxis usual = lowercase_extension(source->path) == ".glimmer" ? UpAxis::Y : UpAxis::Z;
      const UpAxis up = source->options.up == UpAxis::Usual ? usual : source->options.up;
      const Transform loading = orientation(up, source->read_as.scale);
      const Transform loaded = world_transforms(source->original)[index];
      const Transform now = world_transforms(scene)[node];
      return now == loaded ? loading : now * inverse(loaded) * loading;
    }
  }
  return {};
}

}  // namespace glimmer
