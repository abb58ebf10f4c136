#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "glimmer/scene/scene.h"

namespace glimmer::bench {

struct Workload {
  std::string name;
  Scene scene;
  /// OptiX 9.0's figures on an H100 80GB HBM3, by the name of the measure. Most workloads have none.
  std::map<std::string, double> optix_on_h100;
};

inline const std::vector<std::string> kStandardWorkloads{"sponza", "dragon", "kitchen", "forest"};

/// One of the standard workloads, or else the path of a scene file, which is seen through its own camera.
Workload load_workload(const std::string& name);

/// smoke.vdb at an optical depth of 10 and an albedo of 0.9. Half of the camera's rays collide in it.
Workload load_smoke();

/// Copies of one bushy tree of 2,500 triangles, scattered over a ground.
Scene make_forest(uint32_t trees);

/// Mountains, as one mesh of about this many distinct triangles.
Scene make_terrain(uint64_t triangles);

}  // namespace glimmer::bench
