#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "glimmer/array.h"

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

/// A camera as OpenCV describes one. It looks along its z, with x to the right and y down, and the middle of
/// the top left pixel is (0, 0).
struct CalibratedCamera {
  Matrix world_to_camera = kIdentity;
  uint32_t width = 0;
  uint32_t height = 0;
  double fx = 0.0;
  double fy = 0.0;
  double cx = 0.0;
  double cy = 0.0;
  std::array<double, 8> distortion{};  ///< k1, k2, p1, p2, k3, k4, k5 and k6.

  bool operator==(const CalibratedCamera&) const = default;
};

/// A Camera with all that a .glimmer file can say of one that stands still, and with the digits for surveyed
/// places.
struct FullCamera {
  std::array<double, 3> eye{0.0, 0.0, 5.0};
  std::array<double, 3> target{};
  Vec3 up{0.0f, 1.0f, 0.0f};
  float fov = 40.0f;
  float aperture = 0.0f;
  std::optional<float> focus_distance{};
  bool orthographic = false;
  bool panoramic = false;
  bool mirrored = false;
  std::array<float, 2> shift{};
  float near_clip = 0.0f;
  float aspect = 0.0f;
  float pixel_aspect = 1.0f;
  std::array<double, 8> distortion{};  ///< As above.

  bool operator==(const FullCamera&) const = default;
};

/// The same view, in a picture of this size. Throws if the camera is orthographic or panoramic.
GLIMMER_API CalibratedCamera calibrate(const FullCamera& camera, uint32_t width, uint32_t height);

using View = std::variant<FullCamera, CalibratedCamera>;

/// A light that no ray can meet. It shines from its node's origin along that node's -z.
struct Light {
  enum class Kind : uint8_t { Point, Spot, Directional };

  Kind kind = Kind::Point;
  Vec3 color{1.0f, 1.0f, 1.0f};
  float intensity = 1.0f;    ///< The irradiance at a distance of 1 or, if it is directional, at any distance.
  float size = 0.0f;         ///< A diameter or, if it is directional, an angle.
  float range = 0.0f;        ///< Unless it is zero, it fades to nothing at this distance.
  float inner_angle = 0.0f;  ///< From a spot's axis.
  float outer_angle = 45.0f;

  bool operator==(const Light&) const = default;
};

/// Lists of numbers, which are copied. Those after the triangles are empty, or have one entry for each
/// position.
struct Mesh {
  std::span<const float> positions;     ///< x, y and z.
  std::span<const uint32_t> triangles;  ///< Three indices each, counter-clockwise from the front.
  std::span<const float> normals{};     ///< Without them it is faceted.
  std::span<const float> uvs{};         ///< (0, 0) is an image's top left.
  std::span<const float> colors{};      ///< Red, green, blue and alpha, which multiply the material's.
};

/// The same as arrays of float32, which may lie on a GPU. Those after the triangles may have no shape.
struct MeshArrays {
  ArrayView positions;  ///< (N, 3)
  ArrayView triangles;  ///< (M, 3), of int32 or int64.
  ArrayView normals{};  ///< (N, 3)
  ArrayView uvs{};      ///< (N, 2)
  ArrayView colors{};   ///< (N, 3) or (N, 4)
};

/// What a node that is added starts with. It lies at its parent's origin.
struct NewNode {
  std::string name{};
  std::optional<size_t> parent{};
  std::optional<size_t> material{};  ///< A shape that has none is grey plastic.
};

/// The choices that a file does not make for itself, as the program's options of the same names.
struct LoadOptions {
  std::string up{};              ///< "x", "y", "z" or "-y".
  std::optional<float> units{};  ///< The metres in one of the file's units.
  float fineness = 1.0f;
  std::string scene{};
  std::string variant{};
};

/// One change in the words of a .glimmer file, as --set takes it: {"materials.Wood.roughness", "0.2"}.
struct Change {
  std::string path;
  std::string value;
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
/// changes nothing. Nodes and materials are known by their indices, which only remove_node() and set()
/// change.
class GLIMMER_API Scene {
 public:
  /// Reads any format that the program does. A .glimmer whose import is missing loads without it, and keeps
  /// the edits to it; rendering, tracing or exporting such a scene throws.
  static Scene load(const std::filesystem::path& file);
  static Scene load(const std::filesystem::path& file, const LoadOptions& options);
  /// It has only the sky. Until it is given a camera, it frames whatever it holds.
  static Scene empty();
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

  /// Changes anything that a .glimmer file can say.
  void set(std::span<const Change> changes);

  /// Of all that is not hidden, if there is anything.
  std::optional<Bounds> bounds() const;

  size_t node_count() const;
  /// The first node of that name. Throws if there is none.
  size_t find_node(std::string_view name) const;
  Node node(size_t node) const;
  void set_transform(size_t node, const Transform& transform);
  void set_visible(size_t node, bool visible);
  /// Unlike its index, this stays with a node through every edit, and in copies of the scene.
  uint64_t node_id(size_t node) const;
  std::optional<size_t> node_with_id(uint64_t id) const;
  std::vector<std::string> node_names() const;

  /// The node's transform, with all the digits that a surveyed place needs.
  Matrix matrix(size_t node) const;
  /// To the world, at the scene's time.
  Matrix world_matrix(size_t node) const;
  /// Gives each of N nodes its transform, from (N, 4, 4) or (N, 3, 4) floats or doubles on the host.
  void set_matrices(std::span<const size_t> nodes, const ArrayView& matrices);
  /// The same for an array that may lie on this device. Floats for hundreds of nodes stay there.
  void set_matrices(std::span<const size_t> nodes, const ArrayView& matrices, const Device& device);

  // Each add_ returns the index of what it has added.

  size_t add_group(const NewNode& node);
  size_t add_mesh(const Mesh& mesh, const NewNode& node = {});
  /// The mesh is copied to this device, and stays there.
  size_t add_mesh(const MeshArrays& mesh, const Device& device, const NewNode& node = {});
  /// Each point is sized by its neighbours. `colors` is empty, or has red, green, blue and alpha for each.
  size_t add_points(std::span<const float> positions, std::span<const float> colors,
                    const NewNode& node = {});
  size_t add_sphere(float radius, const NewNode& node = {});
  size_t add_box(Vec3 size, const NewNode& node = {});
  size_t add_light(const Light& light, const NewNode& node = {});
  /// A group that holds the file's nodes. Its warnings are added to the scene's.
  size_t add_file(const std::filesystem::path& file, const LoadOptions& options = {});
  /// Copies of a node and all below it, which share their shapes, materials and lights.
  std::vector<size_t> add_instances(size_t node, size_t count);
  /// Removes all that is below it too. The nodes after them move down.
  void remove_node(size_t node);

  /// Nothing unless the node has one.
  std::optional<Light> light(size_t node) const;
  void set_light(size_t node, const Light& light);

  /// By index.
  std::vector<std::string> material_names() const;
  /// The first material of that name. Throws if there is none.
  size_t find_material(std::string_view name) const;
  /// The fields that every material has, such as "base_color" and "roughness".
  static std::vector<std::string> material_fields();
  Value material(size_t material, std::string_view field) const;
  /// Throws unless the value has the field's type and is within its range.
  void set_material(size_t material, std::string_view field, const Value& value);
  /// It starts as grey plastic.
  size_t add_material(std::string_view name);
  /// Gives it to the node's shape, and to all shapes below that.
  void assign_material(size_t node, size_t material);

  /// Lays an image on the shapes' UVs, where it multiplies a field such as "base_color" or "roughness", or is
  /// the map for "normal" or "bump". A field of one number reads its red.
  void set_texture(size_t material, std::string_view field, const std::filesystem::path& image);
  /// The same for (height, width[, 1 to 4]) values on the host. Floats are linear, and a colour's bytes are
  /// sRGB.
  void set_texture_pixels(size_t material, std::string_view field, const ArrayView& pixels);
  /// The same for an array that may lie on this device. Its copy stays there.
  void set_texture_pixels(size_t material, std::string_view field, const ArrayView& pixels,
                          const Device& device);
  void remove_texture(size_t material, std::string_view field);

  std::vector<std::string> variant_names() const;
  void apply_variant(std::string_view name);

  /// If the file has none, a camera that frames the model, and follows the image's size until one is set.
  Camera camera() const;
  /// This also takes the camera off any path or orbit that it was following.
  void set_camera(const Camera& camera);
  FullCamera full_camera() const;
  /// Replaces all of the camera. A calibrated one sets the image's size too.
  void set_view(const View& view);
  /// Throws if it is orthographic or panoramic.
  CalibratedCamera calibrated_camera() const;
  std::vector<std::string> camera_names() const;
  void use_camera(std::string_view name);

  /// In seconds. Without one nothing plays, and models stand as their files placed them.
  std::optional<float> time() const;
  void set_time(std::optional<float> seconds);
  /// Of what plays: the clip, the camera path or the turntable.
  float duration() const;
  std::vector<std::string> clip_names() const;
  void use_clip(std::string_view name);

  Environment environment() const;
  void set_environment(const Environment& environment);
  /// Makes it a latitude-longitude map of (height, width, 1 to 4) floats, which are on the host.
  void set_environment_pixels(const ArrayView& pixels);

  Settings settings() const;
  void set_settings(const Settings& settings);

 private:
  friend class MapProjector;
  friend class RayTracer;
  friend class Renderer;
  Scene();
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace glimmer::api
