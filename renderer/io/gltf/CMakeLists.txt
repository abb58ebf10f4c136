io_sources(
  BULK accessor.cpp meshes.cpp
  BOOKKEEPING document.cpp gltf.cpp lights.cpp materials.cpp write_glb.cpp)
target_link_libraries(glimmer_io PRIVATE glimmer_tinygltf)
add_subdirectory(write)
