target_sources(glimmer_io PRIVATE binary.cpp stl.cpp text.cpp)
