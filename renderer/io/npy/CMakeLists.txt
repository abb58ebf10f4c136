io_sources(BULK ray_files.cpp BOOKKEEPING array.cpp)
