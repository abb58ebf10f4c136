#include "glimmer/io/scores/view_files.h"

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/json/json_view.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/scores/score_images.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

constexpr NumberRange kLength{1e-6, 1e9};
constexpr NumberRange kAngle{1e-6, 3.14};

/// A frame's own fields, with those of the file as their defaults. These files hold much that other programs
/// use, so unknown fields are ignored.
class FrameFields {
 public:
  FrameFields(const JsonView& frame, const JsonView& root) : frame_(frame), root_(root) {}

  JsonView own(std::string_view name) const { return frame_[name]; }
  JsonView find(std::string_view name) const { return own(name) ? own(name) : root_[name]; }

  JsonView require(std::string_view name) const {
    if (!own(name)) frame_.fail("the field " + excerpt(name) + " is missing");
    return own(name);
  }

  /// Zero if the field is absent.
  float number(std::string_view name, const NumberRange& range = {}) const {
    const JsonView field = find(name);
    return field ? static_cast<float>(field.number_in(range)) : 0.0f;
  }

 private:
  JsonView frame_;
  JsonView root_;
};

void check_lens_model(const FrameFields& fields) {
  const auto refuse = [](const JsonView& field, const std::string& model) {
    field.fail("the lens model " + model + " is not supported; undistort the images to PINHOLE or OPENCV");
  };
  constexpr std::array kModels = {"OPENCV", "PINHOLE", "SIMPLE_PINHOLE", "RADIAL", "SIMPLE_RADIAL"};
  if (const auto model = fields.find("camera_model"); model && std::ranges::count(kModels, model.text()) == 0)
    refuse(model, excerpt(model.text()));
  for (const char* name : {"is_fisheye", "latlong", "equirectangular", "orthographic", "ftheta_p0"}) {
    if (const auto flag = fields.find(name);
        flag && flag.json().text() != "false" && flag.json().text() != "0")
      refuse(flag, excerpt(name));
  }
  for (const char* name : {"k4", "k5", "k6"}) {
    if (const auto term = fields.find(name); term && term.number_in({}) != 0.0)
      refuse(term, "with " + excerpt(name));
  }
}

/// nerfstudio's list is k1, k2, k3, k4, p1, p2.
void read_distortion(const FrameFields& fields, PosedCamera& camera) {
  camera.distortion.radial = {fields.number("k1"), fields.number("k2"), fields.number("k3")};
  camera.distortion.tangential = {fields.number("p1"), fields.number("p2")};
  const JsonView list = fields.find("distortion_params");
  if (!list) return;
  std::array<double, 6> terms{};
  list.read_in(terms, {});
  if (terms[3] != 0.0) list.fail("the lens model with 'k4' is not supported");
  camera.distortion.radial = {terms[0], terms[1], terms[2]};
  camera.distortion.tangential = {terms[4], terms[5]};
}

PreciseTransform read_pose(const JsonView& matrix) {
  const std::vector<JsonView> rows = matrix.items();
  if (rows.size() != 3 && rows.size() != 4) matrix.fail("expected 4 rows of 4 numbers");
  std::array<std::array<double, 4>, 4> m{{{}, {}, {}, {0, 0, 0, 1}}};
  for (size_t row = 0; row < rows.size(); ++row) rows[row].read_in(m[row], {.precise = true});
  if (std::abs(m[3][0]) + std::abs(m[3][1]) + std::abs(m[3][2]) + std::abs(m[3][3] - 1.0) > 1e-4)
    matrix.fail("the last row must be 0, 0, 0, 1; the matrix may be transposed");
  const auto column = [&](size_t index) { return DVec3(m[0][index], m[1][index], m[2][index]); };
  const PreciseTransform pose{glm::dmat3(column(0), column(1), column(2)), column(3)};
  if (!is_finite(precise_inverse(Mat3(pose.linear)))) matrix.fail("the camera's axes lie in one plane");
  return pose;
}

/// NeRF's own files leave the extension out. Nearby folders are not searched, since the photographs, masks
/// and scores of one capture have the same names in different folders.
fs::path find_image(const JsonView& reference, const fs::path& folder) {
  for (const char* extension : {"", ".png", ".exr", ".jpg", ".jpeg", ".npy", ".pfm", ".hdr"}) {
    const fs::path path = resolve_in_place(folder, reference.text() + extension);
    if (std::error_code ignored; fs::is_regular_file(path, ignored)) return path;
  }
  reference.fail("there is no image " + excerpt(reference.text()));
}

ViewEntry read_frame(const JsonView& frame, const JsonView& root, const fs::path& folder) {
  const FrameFields fields(frame, root);
  check_lens_model(fields);
  ViewEntry entry;
  const PreciseTransform pose = read_pose(fields.require("transform_matrix"));
  entry.camera.to_world = narrow(pose);
  entry.position = pose.translation;
  read_distortion(fields, entry.camera);

  const bool has_own_angle = fields.own("camera_angle_x") && !fields.own("fl_x");
  if (!has_own_angle) entry.camera.focal = {fields.number("fl_x", kLength), fields.number("fl_y", kLength)};
  entry.field_of_view.x = fields.number("camera_angle_x", kAngle);
  if (!has_own_angle || fields.own("camera_angle_y"))
    entry.field_of_view.y = fields.number("camera_angle_y", kAngle);
  if (entry.camera.focal == Vec2(0.0f) && entry.field_of_view == Vec2(0.0f))
    frame.fail("neither it nor the file has 'fl_x' or 'camera_angle_x'");
  entry.camera.center = {fields.number("cx"), fields.number("cy")};
  entry.has_center = {bool(fields.find("cx")), bool(fields.find("cy"))};
  entry.size = {fields.number("w", kLength), fields.number("h", kLength)};

  entry.image = find_image(fields.require("file_path"), folder);
  if (const auto mask = fields.own("mask_path")) entry.mask = find_image(mask, folder);
  return entry;
}

PosedCamera fit_camera(const ViewEntry& entry, ImageSize image) {
  const Vec2 size(image.width, image.height);
  Vec2 stated = entry.size;
  if (stated.x == 0.0f) stated.x = stated.y == 0.0f ? size.x : stated.y * image.aspect();
  if (stated.y == 0.0f) stated.y = stated.x * size.y / size.x;
  const Vec2 scale = size / stated;
  // Resizing rounds each side to a whole pixel.
  if (std::abs(scale.x - scale.y) > 1.0f / stated.x + 1.0f / stated.y) {
    throw FileError(entry.image,
                    fmt::format("the image is {}x{}, which is not the shape of its camera's {}x{}",
                                image.width, image.height, stated.x, stated.y));
  }
  PosedCamera camera = entry.camera;
  for (int axis = 0; axis < 2; ++axis) {
    if (camera.focal[axis] == 0.0f && entry.field_of_view[axis] > 0.0f)
      camera.focal[axis] = 0.5f * stated[axis] / std::tan(0.5f * entry.field_of_view[axis]);
    if (!entry.has_center[axis]) camera.center[axis] = 0.5f * stated[axis];
  }
  if (camera.focal.x == 0.0f || camera.focal.y == 0.0f) camera.focal = Vec2(camera.focal.x + camera.focal.y);
  camera.focal *= scale;
  camera.center *= scale;
  return camera;
}

void apply_mask(const fs::path& path, Image<float>& scores) {
  const Image<float> mask = read_score_image(path).scores;
  if (mask.size != scores.size) throw FileError(path, "the mask is not the size of its image");
  for (size_t index = 0; index < mask.pixels.size(); ++index) {
    if (!(mask.pixels[index] > 0.0f)) scores.pixels[index] = NAN;
  }
}

}  // namespace

std::vector<ViewEntry> read_view_list(const fs::path& path) {
  const Json json = parse_json(read_file(path), path);
  const JsonFile file(json, path);
  const JsonView root = file.root();
  const JsonView frames = root["frames"];
  if (!frames) root.fail("the field 'frames' is missing");
  std::vector<ViewEntry> entries;
  for (const JsonView& frame : frames.items()) entries.push_back(read_frame(frame, root, path.parent_path()));
  if (entries.empty()) frames.fail("there are no frames");
  return entries;
}

ScoreView load_view(const ViewEntry& entry, std::vector<std::string>& warnings, DVec3 origin) {
  auto [scores, had_color] = read_score_image(entry.image);
  if (had_color && warnings.empty())
    warnings.push_back(entry.image.string() +
                       ": of this and any other colour image, the red channel is the score");
  if (!entry.mask.empty()) apply_mask(entry.mask, scores);
  PosedCamera camera = fit_camera(entry, scores.size);
  camera.to_world.translation = entry.position - origin;
  return {camera, std::move(scores)};
}

}  // namespace glimmer
