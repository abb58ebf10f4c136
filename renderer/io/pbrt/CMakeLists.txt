target_sources(glimmer_io PRIVATE
  curves.cpp description.cpp environment.cpp geometry.cpp include_stack.cpp lights.cpp loop_subdivision.cpp materials.cpp
  media.cpp medium.cpp motion.cpp options.cpp parser.cpp pbrt.cpp quadrics.cpp shapes.cpp
  spectra.cpp statement.cpp surfaces.cpp textures.cpp transforms.cpp)
