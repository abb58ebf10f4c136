add_library(glimmer_program_support STATIC process.cpp program.cpp)
target_link_libraries(glimmer_program_support PUBLIC glimmer_test_support glimmer_math
                      PRIVATE glimmer_options glimmer_io nlohmann_json::nlohmann_json)
target_compile_definitions(glimmer_program_support PRIVATE GLIMMER_PROGRAM="$<TARGET_FILE:glimmer>")
target_compile_options(glimmer_program_support PRIVATE -Og)
glimmer_expose_headers(glimmer_program_support program_support)
add_dependencies(glimmer_program_support glimmer)
glimmer_join_sources(glimmer_program_support)
