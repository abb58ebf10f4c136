#include "glimmer/io/file_error.h"
#include "glimmer/io/gltf/convert.h"
#include "glimmer/io/image/read_image.h"

namespace glimmer::gltf {
namespace {

void add_environment_map(const Document& document, const JsonView& image, Import& import) {
  Environment& environment = import.scene().environment;
  try {
    const std::filesystem::path file =
        image["uri"] ? import.resolve(file_reference(image["uri"].text(), import)) : "";
    environment.image_name = image["uri"] ? file.filename().string() : image["name"].text();
    environment.image = std::make_shared<const FloatImage>(
        image["uri"]
            ? read_environment_map(file)
            : decode_environment_map(document.view_bytes(image["bufferView"]), environment.image_name));
    environment.kind = EnvironmentKind::Image;
  } catch (const FileError& error) {
    import.warn(std::string("the environment map is left out: ") + error.what());
  }
}

}  // namespace

void add_environment(const Document& document, Import& import) {
  if (!is_from_glimmer(document)) return;
  const JsonView source = document.root()["asset"]["extras"]["environment"];
  Scene& scene = import.scene();
  if (source.is_text() && source.text() == "none") scene.environment.kind = EnvironmentKind::None;
  if (!source || source.is_text()) return;

  constexpr float kBrightest = 16.0f;
  const Vec3 radiance = max(source["radiance"].vector(Vec3(1.0f)), Vec3(0.0f));
  const float intensity = max_component(radiance);
  if (!(intensity > 0.0f && is_finite(intensity))) return;
  scene.environment = {.kind = EnvironmentKind::Color,
                       .color = radiance / intensity,
                       .intensity = intensity,
                       .rotation = source["rotation"].number(0.0f)};
  if (source["image"]) add_environment_map(document, document.at("images", source["image"]), import);
  // Some programs count in real nits, and leave it to their camera to make that a picture.
  if (intensity > kBrightest) scene.display.exposure = -std::log2(intensity);
}

}  // namespace glimmer::gltf
