target_sources(glimmer_io PRIVATE score_images.cpp score_tables.cpp view_files.cpp)
