add_executable(glimmer_clips clips/clip.cpp clips/main.cpp clips/materials.cpp clips/motion.cpp clips/scenes.cpp clips/shapes.cpp)
target_link_libraries(glimmer_clips PRIVATE glimmer_options glimmer_engine glimmer_io CLI11::CLI11 fmt::fmt)
target_compile_options(glimmer_clips PRIVATE -O1)
glimmer_join_sources(glimmer_clips)
