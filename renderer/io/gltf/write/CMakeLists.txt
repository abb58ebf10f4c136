io_sources(
  BULK texels.cpp
  BOOKKEEPING decompose.cpp geometry.cpp json_text.cpp lights.cpp materials.cpp meshes.cpp nodes.cpp output.cpp
              texture_writer.cpp)
