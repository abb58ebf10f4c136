# Glimmer's own scene format. The headers at this level are the ones for other code to use.
target_sources(glimmer_io PRIVATE
  assignments.cpp collect.cpp dependencies.cpp export_glb.cpp relink.cpp scene_file.cpp

  # The fields of a file, each listed once for both reading and writing.
  schema/fields.cpp schema/grids.cpp schema/images.cpp schema/patterns.cpp schema/schema.cpp
  schema/shapes.cpp schema/transforms.cpp
  schema/voxel_blocks.cpp

  # Finding imported files, and the parts within them that edits refer to.
  imports/file_paths.cpp imports/file_search.cpp imports/fingerprint.cpp imports/namesakes.cpp
  imports/part_matching.cpp imports/source.cpp

  # From JSON to a scene.
  reader/loader.cpp reader/read_imports.cpp reader/read_materials.cpp reader/read_motion.cpp
  reader/read_nodes.cpp reader/read_staging.cpp reader/reader.cpp

  # From a scene to JSON.
  writer/scene_keys.cpp writer/write_imports.cpp writer/write_materials.cpp writer/write_motion.cpp
  writer/write_staging.cpp writer/writer.cpp)
