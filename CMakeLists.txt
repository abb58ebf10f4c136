cmake_minimum_required(VERSION 3.25)
project(Glimmer VERSION 0.1.0 DESCRIPTION "An interactive CUDA path tracer" LANGUAGES C CXX)

option(GLIMMER_CUDA "Build the CUDA device if nvcc can be found" ON)
option(GLIMMER_TESTS "Build the tests and the benchmark" OFF)
option(GLIMMER_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Cuda.cmake)
include(cmake/CompileOptions.cmake)
include(cmake/Layers.cmake)
include(cmake/Embed.cmake)

add_subdirectory(third_party)
add_subdirectory(renderer)
add_subdirectory(viewer)

if(GLIMMER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
