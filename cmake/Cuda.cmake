# Enables the CUDA language if there is an nvcc that works here, and sets GLIMMER_HAS_CUDA.
include(${CMAKE_CURRENT_LIST_DIR}/CudaToolchain.cmake)

# RTX 20; RTX 30 and 40, which run the A100's code; the H100; RTX 50.
set(GLIMMER_COMMON_ARCHITECTURES 75 80 90 120)

# The nvcc options for this machine's GPUs or, if it has none, for the common ones.
function(glimmer_choose_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE supported ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" supported "${supported}")
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE present ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" present "${present}")
  string(REPLACE "." "" present "${present}")

  if(GLIMMER_ALL_GPUS)
    set(present "")
    set(missing ${GLIMMER_COMMON_ARCHITECTURES})
    list(REMOVE_ITEM missing ${supported})
    if(missing)
      list(JOIN missing " or sm_" missing)
      message(FATAL_ERROR "${CMAKE_CUDA_COMPILER} cannot compile for sm_${missing}. "
                          "A build for all GPUs needs CUDA 12.8 or later.")
    endif()
  endif()

  foreach(candidates IN ITEMS "${present}" "${GLIMMER_COMMON_ARCHITECTURES}")
    set(chosen "")
    foreach(architecture IN LISTS candidates)
      if(architecture IN_LIST supported AND architecture GREATER_EQUAL 70) # Older ones lack atomics we use.
        list(APPEND chosen ${architecture})
      endif()
    endforeach()
    if(chosen)
      break()
    endif()
  endforeach()
  list(REMOVE_DUPLICATES chosen)
  list(SORT chosen COMPARE NATURAL)

  # Making PTX is the slow half, and the kernels' source differs only before and since Hopper. So the GPUs on each
  # side share the PTX of the oldest among them.
  set(options "")
  set(shared 0)
  foreach(architecture IN LISTS chosen)
    if(shared EQUAL 0 OR (shared LESS 90 AND architecture GREATER_EQUAL 90))
      set(shared ${architecture})
    endif()
    list(APPEND options -gencode=arch=compute_${shared},code=sm_${architecture})
  endforeach()
  # The last is kept, for GPUs that are newer still.
  set(${result} ${options} -gencode=arch=compute_${shared},code=compute_${shared} PARENT_SCOPE)
endfunction()

# Leaves the choice in the cache, and makes it again only once the compilers or the options for them have changed.
function(glimmer_update_cuda_toolchain)
  glimmer_stamp_cuda_toolchains(stamp)
  set(options "$ENV{CUDAHOSTCXX} ${CMAKE_CUDA_HOST_COMPILER} ${CMAKE_CUDA_FLAGS}")
  string(STRIP "${options}" options)
  if(stamp STREQUAL "${GLIMMER_CUDA_STAMP}" AND options STREQUAL "${GLIMMER_CUDA_OPTIONS}")
    return()
  endif()
  # A build keeps the nvcc that it has for as long as that works, even in a shell with another PATH.
  if(GLIMMER_NVCC AND NOT CMAKE_CUDA_COMPILER)
    block(PROPAGATE nvcc host_compiler advice)
      set(CMAKE_CUDA_COMPILER ${GLIMMER_NVCC})
      list(APPEND CMAKE_CUDA_HOST_COMPILER ${GLIMMER_NVCC_HOST_COMPILER})
      glimmer_choose_cuda_toolchain(nvcc host_compiler advice)
    endblock()
  endif()
  if(NOT nvcc)
    glimmer_choose_cuda_toolchain(nvcc host_compiler advice)
  endif()
  if(NOT nvcc STREQUAL "${GLIMMER_NVCC}" OR NOT host_compiler STREQUAL "${GLIMMER_NVCC_HOST_COMPILER}")
    # Otherwise CMake would go on with what it has learned of the former pair.
    file(REMOVE ${CMAKE_BINARY_DIR}/CMakeFiles/${CMAKE_VERSION}/CMakeCUDACompiler.cmake)
    get_cmake_property(entries CACHE_VARIABLES)
    list(FILTER entries INCLUDE REGEX "^CUDA_.*_LIBRARY$|^CUDAToolkit_(BIN_DIR|NVCC_EXECUTABLE|.*_LIBRARY)$|^CUDA_CUDART$")
    foreach(entry IN LISTS entries)
      unset(${entry} CACHE)
    endforeach()
  endif()
  set(GLIMMER_NVCC "${nvcc}" CACHE INTERNAL "")
  set(GLIMMER_NVCC_HOST_COMPILER "${host_compiler}" CACHE INTERNAL "")
  set(GLIMMER_CUDA_ADVICE "${advice}" CACHE INTERNAL "")
  set(GLIMMER_CUDA_STAMP ${stamp} CACHE INTERNAL "")
  set(GLIMMER_CUDA_OPTIONS "${options}" CACHE INTERNAL "")
endfunction()

set(GLIMMER_HAS_CUDA OFF)
if(NOT GLIMMER_CUDA AND NOT GLIMMER_ALL_GPUS)
  return()
endif()

glimmer_update_cuda_toolchain()
if(GLIMMER_CUDA_ADVICE AND GLIMMER_ALL_GPUS)
  message(FATAL_ERROR "${GLIMMER_CUDA_ADVICE}.")
elseif(GLIMMER_CUDA_ADVICE)
  message(STATUS "Glimmer: this build renders on the CPU only, because ${GLIMMER_CUDA_ADVICE}")
  return()
elseif(NOT GLIMMER_NVCC AND GLIMMER_ALL_GPUS)
  message(FATAL_ERROR "A build for all GPUs needs the nvcc of CUDA 12.8 or later, and none was found. "
                      "Install it, or set CUDACXX to its path.")
elseif(NOT GLIMMER_NVCC)
  message(STATUS "Glimmer: found no nvcc of CUDA 12 or later, so this build renders on the CPU only")
  return()
endif()
set(CMAKE_CUDA_COMPILER ${GLIMMER_NVCC})
set(CMAKE_CUDA_HOST_COMPILER "${GLIMMER_NVCC_HOST_COMPILER}")
unset(ENV{CUDAHOSTCXX}) # It has been tried, and CMake would prefer it even if it failed.

if(GLIMMER_ALL_GPUS OR (NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS}))
  set(CMAKE_CUDA_ARCHITECTURES OFF)
  glimmer_choose_architectures(GLIMMER_ARCHITECTURE_OPTIONS)
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${GLIMMER_ARCHITECTURE_OPTIONS}>")
endif()

enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # Debian 12's CMake is one patch too old to know it.
find_package(CUDAToolkit REQUIRED)
set(GLIMMER_HAS_CUDA ON)
string(REGEX MATCHALL "sm_[0-9]+" architectures "${GLIMMER_ARCHITECTURE_OPTIONS}")
if(NOT architectures)
  set(architectures ${CMAKE_CUDA_ARCHITECTURES})
endif()
message(STATUS "Glimmer: CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${architectures}")
