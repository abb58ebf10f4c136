target_sources(glimmer_io PRIVATE array.cpp ray_files.cpp)
