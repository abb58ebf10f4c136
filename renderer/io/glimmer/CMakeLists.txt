target_sources(glimmer_io PRIVATE
  collect.cpp dependencies.cpp export_glb.cpp fields.cpp file_paths.cpp file_search.cpp fingerprint.cpp grids.cpp
  images.cpp loader.cpp map_frame.cpp motion.cpp namesakes.cpp read_imports.cpp
  read_looks.cpp read_nodes.cpp reader.cpp recognition.cpp relink.cpp scene_file.cpp scene_keys.cpp schema.cpp
  shapes.cpp source.cpp transforms.cpp voxel_blocks.cpp write_imports.cpp write_looks.cpp writer.cpp)
