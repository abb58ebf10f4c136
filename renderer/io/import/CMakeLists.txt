io_sources(
  BULK triangulate.cpp
  BOOKKEEPING import.cpp parallel.cpp texture_set.cpp)
