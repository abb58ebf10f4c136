io_sources(
  BULK curves.cpp environment.cpp geometry.cpp loop_subdivision.cpp parser.cpp
  BOOKKEEPING description.cpp lights.cpp materials.cpp options.cpp pbrt.cpp quadrics.cpp shapes.cpp spectra.cpp
              statement.cpp surfaces.cpp textures.cpp transforms.cpp)
