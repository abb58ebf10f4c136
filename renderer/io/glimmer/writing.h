// What the parts of the writer share while they describe one scene.
#pragma once

#include "glimmer/io/glimmer/scene_keys.h"
#include "glimmer/io/glimmer/schema.h"

namespace glimmer::native {

struct Writing {
  const Scene& scene;
  const Unmatched& unmatched;
  SceneKeys keys;
  Json images;  ///< The section, which grows as they are met.
  KeyMaker image_keys;
};

template <class Key>
void restore_unmatched(Json& entry, const std::map<Key, Json>& unmatched, const Key& owner) {
  if (const auto found = unmatched.find(owner); found != unmatched.end()) entry.complete_from(found->second);
}

// In write_looks.cpp.
/// How a material differs from `base`, whose textures are those of `base_scene`.
Json material_json(uint32_t index, const Material& base, const Scene& base_scene, Writing& writing);
Json environment_json(Writing& writing);

}  // namespace glimmer::native
