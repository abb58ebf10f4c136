# Fails if an object with a virtual table could reach the device, or if device code could have a mutable global.
cmake_minimum_required(VERSION 3.25)

file(WRITE ${SCRATCH}/virtual.cpp [[
#include "glimmer/device/buffer.h"
#include "glimmer/device/launch.h"
struct Shape {
  virtual void operator()(uint32_t) const {}
};
void run(const glimmer::Device& device) {
  glimmer::Buffer<Shape> shapes;
  glimmer::launch(device, glimmer::WorkSize{1}, Shape());
}
]])
set(ENV{CPATH} ${INCLUDES})
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -DGLIMMER_HAS_CUDA=0 ${SCRATCH}/virtual.cpp
                ERROR_VARIABLE complaints)
foreach(header buffer launch)
  if(NOT complaints MATCHES "${header}\\.h:[^\n]*only plain data")
    message(SEND_ERROR "${header}.h took an object with a virtual table:\n${complaints}")
  endif()
endforeach()

file(GLOB_RECURSE files ${SOURCE}/renderer/*.h ${SOURCE}/renderer/*.cuh ${SOURCE}/renderer/*.cu)
foreach(file IN LISTS files)
  file(STRINGS ${file} globals REGEX "__managed__|__constant__|__device__[^(]*[;=]")
  list(FILTER globals EXCLUDE REGEX "__device__ const ")
  if(globals)
    message(SEND_ERROR "${file} has a global on the device: ${globals}")
  endif()
  file(STRINGS ${file} casts REGEX "atomic_?[A-Za-z]*\\([^;]*reinterpret_cast")
  if(casts AND NOT file MATCHES "device/atomic\\.h$")
    message(SEND_ERROR "${file} has an atomic operation through a cast: ${casts}")
  endif()
endforeach()
