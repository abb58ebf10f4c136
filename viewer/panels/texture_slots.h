#pragma once

#include <map>

#include <imgui.h>

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

class GuiImage;

/// The small squares beside a material's fields, each of which shows a texture and opens its settings.
class TextureSlots {
 public:
  /// Draws the selected material's slot for the field that comes next, and leaves the cursor where it was.
  void draw(Editor& editor, const MaterialField& field);

 private:
  using Source = std::weak_ptr<const AnyImage>;

  void offer_textures(Editor& editor, const MaterialField& field, TextureSlot slot);
  void draw_settings(Editor& editor, const MaterialField& field, TextureSlot slot);
  ImTextureID thumbnail(const Scene& scene, const TextureBinding& binding);

  std::map<Source, std::shared_ptr<GuiImage>, std::owner_less<>> thumbnails_;
  std::map<Procedure, std::shared_ptr<GuiImage>> patterns_;
};

}  // namespace glimmer::viewer
