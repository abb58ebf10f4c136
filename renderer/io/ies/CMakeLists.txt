target_sources(glimmer_io PRIVATE ies.cpp)
