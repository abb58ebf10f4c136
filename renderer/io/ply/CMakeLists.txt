io_sources(BULK columns.cpp elements.cpp surface.cpp BOOKKEEPING ply.cpp)
