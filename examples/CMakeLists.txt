# A project of its own, which uses an installed Glimmer:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_GLIMMER_IS && cmake --build build && build/example
cmake_minimum_required(VERSION 3.20)
project(GlimmerExample LANGUAGES CXX)

find_package(Glimmer 0.1 REQUIRED)

add_executable(example main.cpp)
target_link_libraries(example PRIVATE Glimmer::Glimmer)
