# Only parse.cpp and print.cpp include nlohmann's header, which is slow to compile.
target_sources(glimmer_io PRIVATE json.cpp json_view.cpp parse.cpp print.cpp)
target_link_libraries(glimmer_io PRIVATE nlohmann_json::nlohmann_json)
