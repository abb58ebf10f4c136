io_sources(
  BULK parser.cpp shapes.cpp
  BOOKKEEPING description.cpp lights.cpp materials.cpp options.cpp pbrt.cpp statement.cpp textures.cpp
              transforms.cpp)
