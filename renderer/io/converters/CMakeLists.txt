target_sources(glimmer_io PRIVATE cache.cpp convert.cpp converter.cpp report.cpp supervisor.cpp)
