set(parts
  fields.cpp file_paths.cpp json.cpp loader.cpp read_imports.cpp read_looks.cpp read_nodes.cpp reader.cpp
  samples.cpp scene_file.cpp scene_keys.cpp schema.cpp shapes.cpp source.cpp transforms.cpp value.cpp
  write_looks.cpp writer.cpp)

# They share most of their headers, so as one unit they compile in a third of the time.
list(TRANSFORM parts REPLACE ".+" "#include \"glimmer/io/glimmer/\\0\"\n" OUTPUT_VARIABLE includes)
string(CONCAT includes ${includes})
file(CONFIGURE OUTPUT parts.cpp CONTENT "${includes}")
io_sources(BULK images.cpp BOOKKEEPING json_parser.cpp ${CMAKE_CURRENT_BINARY_DIR}/parts.cpp)
target_link_libraries(glimmer_io PRIVATE nlohmann_json::nlohmann_json)

# Never built. It gives clang-tidy and editors a compile command for each part.
add_library(glimmer_io_parts OBJECT EXCLUDE_FROM_ALL ${parts})
target_link_libraries(glimmer_io_parts PRIVATE glimmer_options glimmer_io)

# Whatever includes scene/samples/samples.h needs its definitions from this layer, but none of its headers.
target_link_libraries(glimmer_scene INTERFACE $<LINK_ONLY:glimmer_io>)
