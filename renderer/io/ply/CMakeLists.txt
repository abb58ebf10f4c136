target_sources(glimmer_io PRIVATE columns.cpp elements.cpp ply.cpp surface.cpp)
