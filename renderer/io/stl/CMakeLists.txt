io_sources(BULK binary.cpp text.cpp BOOKKEEPING stl.cpp)
