io_sources(BULK elements.cpp ply.cpp)
