target_sources(glimmer_io PRIVATE
  accessor.cpp cameras.cpp choices.cpp document.cpp draco.cpp environment.cpp gltf.cpp lights.cpp material_extras.cpp
  materials.cpp meshes.cpp meshopt.cpp meshopt_attributes.cpp node_tree.cpp nodes.cpp primitive.cpp
  animations.cpp pointers.cpp rigs.cpp textures.cpp write_glb.cpp)
target_link_libraries(glimmer_io PRIVATE
  meshoptimizer::meshoptimizer ${DRACO_LIBRARY})
add_subdirectory(write)
