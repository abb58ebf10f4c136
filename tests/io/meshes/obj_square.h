#pragma once

#include "support/loading.h"

namespace glimmer {

/// Loads a square that shows the whole of its textures.
class ObjSquare : public Loading {
 protected:
  static constexpr std::string_view kCorners =
      "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
  static constexpr std::string_view kFace = "f 1/1 2/2 3/3 4/4\n";

  ObjSquare() { write_texture("t.png", {140, 70, 50}); }

  /// `before` comes between the vertices and the face.
  MaterialParameters open(const std::string& before, std::string_view face = kFace) {
    loaded = load("a.obj", std::string(kCorners).append(before).append("\n").append(face));
    return material_of(loaded.scene, 0);
  }

  /// Expects no warning.
  MaterialParameters material(const std::string& statements, const std::string& header = "") {
    folder.write("a.mtl", header + "newmtl m\n" + statements);
    const MaterialParameters parameters = open("mtllib a.mtl\nusemtl m");
    EXPECT_THAT(loaded.warnings, IsEmpty());
    return parameters;
  }

  LoadedScene loaded;
};

}  // namespace glimmer
