target_sources(glimmer_io PRIVATE
  bake.cpp decompose.cpp geometry.cpp lights.cpp materials.cpp meshes.cpp nodes.cpp output.cpp
  node_writer.cpp rigs.cpp texel_sites.cpp texture_writer.cpp)
