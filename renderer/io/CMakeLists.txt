glimmer_add_layer(io
  SOURCES encodings.cpp files.cpp input_files.cpp load_scene.cpp model_folder.cpp paths.cpp samples.cpp text.cpp
  PUBLIC glimmer_scene
  PRIVATE glimmer_platform fmt::fmt TBB::tbb)
# Optimising this much code any harder would slow a first build far more than it would speed up a load.
target_compile_options(glimmer_io PRIVATE $<$<CONFIG:Release>:-O1>)
# This one takes most of the time that a large scan needs to load.
set_source_files_properties(scans/point_sizes.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

foreach(folder converters glimmer gltf ies image import json npy obj pbrt ply scans scores stl volumes voxels)
  add_subdirectory(${folder})
endforeach()
glimmer_join_sources(glimmer_io)

foreach(sample showcase cornell-box spheres island cloud pool materials)
  string(REPLACE "-" "_" symbol ${sample})
  glimmer_embed(glimmer_io ${symbol} ${PROJECT_SOURCE_DIR}/assets/${sample}.glimmer)
endforeach()
