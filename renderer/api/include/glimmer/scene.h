#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "glimmer/basics.h"

namespace glimmer::api {

/// Takes a point p to p.x * x + p.y * y + p.z * z + translation.
struct Transform {
  Vec3 x{1.0f, 0.0f, 0.0f};
  Vec3 y{0.0f, 1.0f, 0.0f};
  Vec3 z{0.0f, 0.0f, 1.0f};
  Vec3 translation{};

  bool operator==(const Transform&) const = default;
};

/// A group, a light, or a shape with one material.
struct Node {
  std::string name;                ///< It may be empty, or shared with other nodes.
  std::optional<size_t> parent;    ///< Always lower than the node's own index.
  std::optional<size_t> material;  ///< Only a shape has one.
  Transform transform;             ///< To its parent's space. An animation plays on top of it.
  bool visible = true;             ///< If not, it and all below it are not seen or hit, and give no light.
};

/// A box along the world's axes.
struct Bounds {
  Vec3 min{};
  Vec3 max{};
};

/// A material field's value: a switch, a number, a colour, or a word such as alpha_mode's "blend".
using Value = std::variant<bool, float, Vec3, std::string>;

struct Camera {
  Vec3 eye{0.0f, 0.0f, 5.0f};
  Vec3 target{};
  Vec3 up{0.0f, 1.0f, 0.0f};
  float fov = 40.0f;      ///< Vertical.
  float aperture = 0.0f;  ///< The lens's diameter; 0 keeps everything sharp.
  /// Along the view direction. If there is none, the target is sharp.
  std::optional<float> focus_distance{};
  bool orthographic = false;  ///< Parallel rays, which cover what `fov` covers at the target.

  bool operator==(const Camera&) const = default;
};

/// The light that comes from infinitely far away.
struct Environment {
  enum class Kind : uint8_t { None, Color, Sky, Daylight, Studio, DarkStudio, Image };

  Kind kind = Kind::None;
  Vec3 color{1.0f, 1.0f, 1.0f};  ///< The radiance, for Kind::Color.
  /// A latitude-longitude HDR or EXR file, for Kind::Image. If it is empty, or is the path that
  /// environment() gives, the scene keeps the map that it has and reads nothing.
  std::filesystem::path image{};
  float intensity = 1.0f;
  float rotation = 0.0f;  ///< About +y.

  bool operator==(const Environment&) const = default;
};

/// How a scene is rendered.
struct Settings {
  uint32_t width = 1280;
  uint32_t height = 720;
  uint32_t samples = 256;  ///< For each pixel, at which the image is finished.
  uint32_t max_depth = 8;  ///< Bounces: 0 shows only what emits, 1 adds direct light.
  uint32_t seed = 0;       ///< Chooses the pattern of noise.
  float exposure = 0.0f;   ///< In stops. It changes the picture, but not the radiance.
  bool denoise = false;

  bool operator==(const Settings&) const = default;
};

/// A model from someone else can name any file on the disk as a texture, so a .glb leaves out those that are
/// outside the model's folder and its neighbouring texture folders, unless it is told to include them.
enum class OutsideFiles : uint8_t { LeaveOut, Include };

/// A scene, as a value. Copies are cheap and independent, so keep one to undo an edit. An edit that throws
/// changes nothing. Nodes and materials are known by their indices, which no edit changes.
class GLIMMER_API Scene {
 public:
  /// Reads any format that the program does. A .glimmer whose import is missing loads without it, and keeps
  /// the edits to it; rendering, tracing or exporting such a scene throws.
  static Scene load(const std::filesystem::path& file);
  /// One of the scenes that are built in, such as "cornell-box".
  static Scene sample(std::string_view name);
  static std::vector<std::string> sample_names();

  Scene(const Scene& other);
  Scene& operator=(const Scene& other);
  ~Scene();

  /// What loading found missing, skipped or approximated: one line each.
  std::vector<std::string> warnings() const;
  /// The imports that loading could not find.
  std::vector<std::filesystem::path> missing_imports() const;

  /// Writes a .glimmer, which refers to the files that the scene came from, or a .glb, which holds it all.
  /// Returns a line for each thing that the format cannot express, and for each file that is missing or left
  /// out. It never replaces a file that the scene was read from, other than a .glimmer with itself.
  std::vector<std::string> save(const std::filesystem::path& file) const;
  /// The same, with a choice about the files that a model names from outside its folder.
  std::vector<std::string> save(const std::filesystem::path& file, OutsideFiles outside) const;

  /// Of all that is not hidden, if there is anything.
  std::optional<Bounds> bounds() const;

  size_t node_count() const;
  /// The first node of that name. Throws if there is none.
  size_t find_node(std::string_view name) const;
  Node node(size_t node) const;
  void set_transform(size_t node, const Transform& transform);
  void set_visible(size_t node, bool visible);

  /// By index.
  std::vector<std::string> material_names() const;
  /// The first material of that name. Throws if there is none.
  size_t find_material(std::string_view name) const;
  /// The fields that every material has, such as "base_color" and "roughness".
  static std::vector<std::string> material_fields();
  Value material(size_t material, std::string_view field) const;
  /// Throws unless the value has the field's type and is within its range.
  void set_material(size_t material, std::string_view field, const Value& value);

  /// If the file has none, a camera that frames the model, and follows the image's size until one is set.
  Camera camera() const;
  /// This also takes the camera off any path or orbit that it was following.
  void set_camera(const Camera& camera);

  Environment environment() const;
  void set_environment(const Environment& environment);

  Settings settings() const;
  void set_settings(const Settings& settings);

 private:
  friend class RayTracer;
  friend class Renderer;
  Scene();
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glimmer::api
