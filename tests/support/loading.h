#pragma once

#include <gmock/gmock.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/image/write_image.h"
#include "glimmer/io/load_scene.h"
#include "glimmer/math/hash.h"
#include "support/files.h"

namespace glimmer {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MATCHER_P(is_near, expected, "") { return distance(arg, expected) < 1e-4f; }

/// The message of the FileError that `action` throws.
template <class Action>
std::string error_from(Action action) {
  try {
    action();
  } catch (const FileError& error) {
    return error.what();
  }
  return "no error";
}

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

template <class... Numbers>
std::string bytes_of(Numbers... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof(numbers)) + ...);
}

/// Every prefix of `bytes`, and copies with a few bytes changed.
inline std::vector<std::string> damaged_copies(std::string_view bytes) {
  std::vector<std::string> copies;
  Random random(1);
  for (size_t length = 0; length < bytes.size(); ++length) {
    copies.emplace_back(bytes.substr(0, length));
    std::string& copy = copies.emplace_back(bytes);
    copy[length] = static_cast<char>(random.bits() % 2 == 0 ? random.bits() : '0' + random.bits() % 10);
    if (length % 3 == 0) copy[random.bits() % copy.size()] = '-';
  }
  return copies;
}

inline const Mesh& mesh_of(const Scene& scene, uint32_t node) {
  return *scene.geometries[scene.nodes[node].geometry]->as<Mesh>();
}

inline Vec4 point_color(const Geometry& cloud, uint32_t point) {
  return cloud.as<Scan>()->colors().of_point(point, {}, {});
}

inline const MaterialParameters& material_of(const Scene& scene, uint32_t node) {
  return scene.materials[scene.nodes[node].material].parameters;
}

class Loading : public testing::Test {
 protected:
  LoadedScene load(const std::string& name, std::string_view bytes) {
    return load_scene(folder.write(name, bytes));
  }

  std::string error_of(const std::string& name, std::string_view bytes) {
    return error_from([&] { load(name, bytes); });
  }

  void write_texture(const std::string& name, Rgba8 color = {}) {
    write_image(folder.write(name, ""), ByteImage({2, 2}, color));
  }

  /// However the file is damaged, the outcome must be a one-line FileError or a consistent scene.
  void expect_to_survive_damage(const std::string& name, std::string_view bytes) {
    EXPECT_EQ(error_of(name, bytes), "no error");
    for (const std::string& copy : damaged_copies(bytes)) {
      std::filesystem::remove(folder.path() / name);  // Overwriting a file waits for the disk.
      const std::string error = error_from([&] {
        const Scene scene = load(name, copy).scene;
        for (uint32_t index = 0; index < scene.nodes.size(); ++index) check_node(scene, index);
        for (uint32_t index = 0; index < scene.materials.size(); ++index) check_material(scene, index);
      });
      EXPECT_EQ(error.find('\n'), std::string::npos) << error;
    }
  }

  test::ScratchFolder folder;
};

}  // namespace glimmer
