target_sources(glimmer_io PRIVATE columns.cpp elements.cpp ply.cpp scans.cpp surface.cpp)
