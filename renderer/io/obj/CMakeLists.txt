target_sources(glimmer_io PRIVATE
  library.cpp materials.cpp mtl.cpp mtl_parameters.cpp obj.cpp parser.cpp scanner.cpp smoothing.cpp)
