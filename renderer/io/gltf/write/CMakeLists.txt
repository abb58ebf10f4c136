target_sources(glimmer_io PRIVATE
  decompose.cpp geometry.cpp lights.cpp materials.cpp meshes.cpp nodes.cpp output.cpp
  node_writer.cpp rigs.cpp texture_writer.cpp)
