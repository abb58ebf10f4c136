#pragma once

#include <functional>

#include <glimmer/scene.h>
#include <gmock/gmock.h>

#include "support/files.h"

namespace glimmer::api {

/// A grey ball of radius 1 at the origin, in a group, that fills the middle of the picture under a white sky.
inline Scene load_ball(const test::ScratchFolder& folder) {
  return Scene::load(folder.write("ball.glimmer", R"({
    "glimmer": 2,
    "camera": {"eye": [0, 0, 5], "target": [0, 0, 0], "fov": 40},
    "output": {"size": [12, 8], "samples": 4},
    "environment": {"kind": "color", "color": 1},
    "materials": {"Clay": {"base_color": 0.5, "specular": 0}},
    "nodes": {"Group": {}, "Ball": {"parent": "Group", "shape": {"kind": "sphere"}, "material": "Clay"}}
  })"));
}

/// The one line of the Error that `work` throws.
inline std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), testing::Not(testing::HasSubstr("\n")));
    return error.what();
  }
  return "nothing was thrown";
}

/// A copy of `values` with one member changed.
template <class Values, class Member>
Values with(Values values, Member Values::* member, std::type_identity_t<Member> value) {
  values.*member = std::move(value);
  return values;
}

}  // namespace glimmer::api
