// The options that several commands share. Each stores what it reads in the argument, which must outlive it.
#pragma once

#include "glimmer/device/open_device.h"
#include "viewer/cli/command.h"
#include "viewer/cli/overrides.h"

namespace glimmer::viewer {

Option scene_argument(std::string& scene, bool required);
Option device_option(DeviceChoice& device);
Option stats_option(std::string& path);

Option strict_option(LoadChoices& choices);
OptionGroup load_options(LoadChoices& choices);
OptionGroup picture_options(Overrides& overrides);
OptionGroup look_options(Overrides& overrides);
OptionGroup noise_options(Overrides& overrides);
OptionGroup camera_options(Overrides& overrides);

/// A command's own options, and then all those that load and change a scene.
std::vector<OptionGroup> with_scene_options(std::vector<Option> own, LoadChoices& loading,
                                            Overrides& overrides);

Option stage_option(Overrides& overrides);

}  // namespace glimmer::viewer
