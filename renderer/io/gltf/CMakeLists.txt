io_sources(
  BULK accessor.cpp meshopt_attributes.cpp primitive.cpp uri.cpp
  BOOKKEEPING cameras.cpp choices.cpp container.cpp document.cpp draco.cpp gltf.cpp json.cpp lights.cpp
              materials.cpp meshes.cpp meshopt.cpp node_tree.cpp nodes.cpp pose.cpp textures.cpp write_glb.cpp)
target_link_libraries(glimmer_io PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::draco)
add_subdirectory(write)
