#include "assimp/parts.h"
#include "common/protocol.h"
#include "glimmer/io/image/codecs.h"
#include "glimmer/io/paths.h"

namespace glimmer::converters {
namespace {

Wrap to_wrap(aiTextureMapMode mode) {
  return mode == aiTextureMapMode_Wrap     ? Wrap::Repeat
         : mode == aiTextureMapMode_Mirror ? Wrap::Mirror
                                           : Wrap::Clamp;
}

/// Assimp turns about the image's middle, and has v upward.
Json flipped_matrix(const aiUVTransform& transform) {
  const float cosine = std::cos(transform.mRotation);
  const float sine = std::sin(transform.mRotation);
  const glm::mat2 turn(cosine, sine, -sine, cosine);
  const auto apply = [&](Vec2 flipped) {
    const Vec2 scaled = Vec2(flipped.x, 1.0f - flipped.y) * Vec2(transform.mScaling.x, transform.mScaling.y);
    const Vec2 uv = turn * (scaled - 0.5f) + 0.5f + Vec2(transform.mTranslation.x, transform.mTranslation.y);
    return Vec2(uv.x, 1.0f - uv.y);
  };
  const Vec2 origin = apply({0, 0});
  return Json::array({apply({1, 0}) - origin, apply({0, 1}) - origin, origin});
}

/// The encoded bytes of a file's embedded images.
class EmbeddedImages {
 public:
  explicit EmbeddedImages(const aiScene& scene) : scene_(scene) {}

  MapSource source_of(const aiString& path) {
    const aiTexture* texture = scene_.GetEmbeddedTexture(path.C_Str());
    if (!texture) return {path.C_Str()};
    std::string name = texture->mFilename.C_Str();
    name.erase(0, name.find_last_of("/\\") + 1);
    if (texture->mHeight == 0)
      return {name, {reinterpret_cast<const char*>(texture->pcData), texture->mWidth}};
    const auto [entry, is_new] = encoded_.try_emplace(texture);
    if (is_new) {
      ByteImage image(checked_image_size(texture->mWidth, texture->mHeight));
      std::ranges::transform(std::span(texture->pcData, image.pixels.size()), image.pixels.begin(),
                             [](aiTexel texel) { return Rgba8{texel.r, texel.g, texel.b, texel.a}; });
      entry->second = encode_png(image);
    }
    return {name, entry->second};
  }

 private:
  const aiScene& scene_;
  std::map<const aiTexture*, std::string> encoded_;
};

/// These formats describe Phong's model, and each exporter has its own way of storing more in it.
class MaterialConverter {
 public:
  /// It converts the material of `mesh`.
  MaterialConverter(const ImportedFile& file, const aiMesh& mesh, EmbeddedImages& images, GlbWriter& glb)
      : file_(file),
        mesh_(mesh),
        source_(*file.scene().mMaterials[mesh.mMaterialIndex]),
        images_(images),
        glb_(glb),
        is_principled_(file.is_fbx() && file.was_written_by("Blender")) {}

  MaterialDescription convert() && {
    result_.name = source_.GetName().C_Str();
    add_base_color();
    add_roughness();
    add_metal();
    add_emission();
    add_opacity();
    // Some exporters put a normal map in the slot for bump. The reader can tell them apart.
    if (!bind("normal_strength", {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA})) {
      if (Json* map = bind("normal_strength", {aiTextureType_HEIGHT})) map->add("may_be_heights", true);
    }
    return std::move(result_);
  }

 private:
  template <class Value>
  std::optional<Value> get(const char* key, unsigned type, unsigned index) const {
    Value value;
    return source_.Get(key, type, index, value) == aiReturn_SUCCESS ? std::optional(value) : std::nullopt;
  }

  /// Programs that light in linear values store them. The older ones store what the screen showed.
  std::optional<Vec3> color(const char* key, unsigned type, unsigned index) const {
    const auto stored = get<aiColor3D>(key, type, index);
    if (!stored) return std::nullopt;
    const bool is_linear = file_.is_fbx() || file_.was_written_by("Blender");
    return is_linear ? to_vector(*stored) : srgb_to_linear(to_vector(*stored));
  }

  /// Uses the first of these kinds that the material has. Returns its entry, or null.
  Json* bind(std::string_view field, std::initializer_list<aiTextureType> kinds) {
    for (const aiTextureType kind : kinds) {
      aiString path;
      unsigned uv_set = 0;
      std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
      if (source_.GetTexture(kind, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data()) !=
              aiReturn_SUCCESS ||
          path.length == 0 || path == aiString("$texture_dummy.bmp"))
        continue;
      MapSource source = images_.source_of(path);
      source.wrap_u = to_wrap(modes[0]);
      source.wrap_v = to_wrap(modes[1]);
      // COLLADA's exporters number their sets from 0 or from 1.
      Json map = glb_.use_image(source).add("texCoord", uv_set == 1 && mesh_.HasTextureCoords(1) ? 1 : 0);
      if (const auto transform = get<aiUVTransform>(AI_MATKEY_UVTRANSFORM(kind, 0)))
        map.add("matrix", flipped_matrix(*transform));
      return result_.maps.add(field, std::move(map)).find(field);
    }
    return nullptr;
  }

  /// A map takes the colour's place. The colour is still there for when the map's file is missing.
  void add_base_color() {
    const bool is_default = result_.name == AI_DEFAULT_MATERIAL_NAME || result_.name == "%%%DEFAULT";
    if (is_default) result_.name = "Default";
    Vec3 base = color(AI_MATKEY_BASE_COLOR).value_or(color(AI_MATKEY_COLOR_DIFFUSE).value_or(Vec3(0.7f)));
    if (is_default) base = Vec3(mesh_.HasVertexColors(0) ? 1.0f : 0.7f);
    result_.fields.add("base_color", base);
    if (Json* map = bind("base_color", {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}))
      map->add("factor", Vec3(1.0f));
  }

  void add_roughness() {
    constexpr float kMatte = 0.8f;
    const float exponent = get<float>(AI_MATKEY_SHININESS).value_or(0.0f);
    const bool shines = max_component(color(AI_MATKEY_COLOR_SPECULAR).value_or(Vec3(0.0f))) > 0.0f &&
                        get<float>(AI_MATKEY_SHININESS_STRENGTH).value_or(1.0f) > 0.0f && exponent > 0.0f;
    float roughness = shines ? std::pow(2.0f / (exponent + 2.0f), 0.25f) : kMatte;
    // Assimp works the factor out by Blender's rule, unless the material is a physical one that states it.
    if (is_principled_ || get<float>(AI_MATKEY_METALLIC_FACTOR))
      roughness = get<float>(AI_MATKEY_ROUGHNESS_FACTOR).value_or(roughness);
    result_.fields.add("roughness", roughness);
    Json* map = bind("roughness", {aiTextureType_DIFFUSE_ROUGHNESS});
    if (!map && is_principled_) map = bind("roughness", {aiTextureType_SHININESS});
    if (map) map->add("factor", 1.0f);
  }

  void add_metal() {
    const auto metallic =
        is_principled_ ? get<float>(AI_MATKEY_REFLECTIVITY) : get<float>(AI_MATKEY_METALLIC_FACTOR);
    result_.fields.add("metallic", metallic.value_or(0.0f));
    if (!is_principled_ && !metallic) return;
    if (Json* map = bind("metallic", {aiTextureType_METALNESS})) map->add("factor", 1.0f);
  }

  void add_emission() {
    Json* map = bind("emission_color", {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    const Vec3 emission = color(AI_MATKEY_COLOR_EMISSIVE).value_or(Vec3(0.0f));
    const float strength = max(max_component(emission), map ? 1.0f : 0.0f);
    if (strength == 0.0f) return;
    // Without its map, the whole surface would glow.
    if (map) map->add("factor", Vec3(1.0f));
    result_.fields.add("emission_color", emission / strength).add("emission_strength", strength);
  }

  void add_opacity() {
    // Exporters disagree on whether 0 or 1 is clear, and nobody means a surface to vanish.
    const float stated = get<float>(AI_MATKEY_OPACITY).value_or(1.0f);
    const float opacity = stated > 0.0f ? stated : 1.0f;
    result_.fields.add("opacity", opacity);
    if (Json* mask = bind("opacity", {aiTextureType_OPACITY})) {
      mask->add("channel", "mask").add("factor", 1.0f);
    } else if (Json* alpha = bind("opacity", {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE})) {
      alpha->add("channel", "cut-out");
    }
    result_.is_see_through = opacity < 1.0f || result_.maps.find("opacity");
  }

  const ImportedFile& file_;
  const aiMesh& mesh_;
  const aiMaterial& source_;
  EmbeddedImages& images_;
  GlbWriter& glb_;
  bool is_principled_;  ///< Blender stores its own roughness, metal and their maps in Phong's slots.
  MaterialDescription result_;
};

}  // namespace

std::vector<uint32_t> add_materials(const ImportedFile& file, GlbWriter& glb) {
  const aiScene& scene = file.scene();
  EmbeddedImages images(scene);
  std::vector<uint32_t> indices(scene.mNumMaterials, kNone);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    uint32_t& index = indices.at(mesh->mMaterialIndex);
    if (index != kNone) continue;
    index = glb.add_material(MaterialConverter(file, *mesh, images, glb).convert());
  }
  return indices;
}

}  // namespace glimmer::converters
