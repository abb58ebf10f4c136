target_sources(glimmer_io PRIVATE
  fields.cpp file_paths.cpp grids.cpp images.cpp json.cpp json_parser.cpp loader.cpp map_frame.cpp motion.cpp
  read_imports.cpp read_looks.cpp read_nodes.cpp reader.cpp scene_file.cpp scene_keys.cpp schema.cpp
  shapes.cpp source.cpp transforms.cpp value.cpp voxel_blocks.cpp write_imports.cpp write_looks.cpp
  writer.cpp)
target_link_libraries(glimmer_io PRIVATE nlohmann_json::nlohmann_json)
