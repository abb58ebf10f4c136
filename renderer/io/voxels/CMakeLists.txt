target_sources(glimmer_io PRIVATE
  best_side.cpp octomap.cpp vox.cpp vox_file.cpp vox_models.cpp vox_palette.cpp)
