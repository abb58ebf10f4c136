target_sources(glimmer_io PRIVATE octomap.cpp vox.cpp vox_file.cpp vox_models.cpp vox_palette.cpp)
