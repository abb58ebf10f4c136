target_sources(glimmer_io PRIVATE
  fields.cpp file_paths.cpp grids.cpp images.cpp json.cpp json_parser.cpp loader.cpp read_imports.cpp read_looks.cpp
  read_nodes.cpp reader.cpp samples.cpp scene_file.cpp scene_keys.cpp schema.cpp shapes.cpp source.cpp
  map_frame.cpp motion.cpp transforms.cpp value.cpp voxel_blocks.cpp write_looks.cpp writer.cpp)
target_link_libraries(glimmer_io PRIVATE nlohmann_json::nlohmann_json)

# Whatever includes scene/samples/samples.h needs its definitions from this layer, but none of its headers.
target_link_libraries(glimmer_scene INTERFACE $<LINK_ONLY:glimmer_io>)
