# Enables the CUDA language if there is an nvcc, and sets GLIMMER_HAS_CUDA.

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

# Passes over a distribution's older nvcc, which may come first on PATH.
function(glimmer_check_nvcc result nvcc)
  execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(NOT banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

set(GLIMMER_HAS_CUDA OFF)
if(NOT GLIMMER_CUDA AND NOT GLIMMER_ALL_GPUS)
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
  file(GLOB toolkits /usr/local/cuda-* /opt/cuda-*)
  list(SORT toolkits COMPARE NATURAL ORDER DESCENDING)
  find_program(GLIMMER_NVCC NAMES $ENV{CUDACXX} nvcc VALIDATOR glimmer_check_nvcc
               HINTS ${CUDAToolkit_ROOT} ENV CUDA_HOME ENV CUDA_PATH
               PATHS /usr/local/cuda /opt/cuda ${toolkits} PATH_SUFFIXES bin)
  if(NOT GLIMMER_NVCC AND GLIMMER_ALL_GPUS)
    message(FATAL_ERROR "A build for all GPUs needs the nvcc of CUDA 12.8 or later, and none was found. "
                        "Install it, or set CUDACXX to its path.")
  elseif(NOT GLIMMER_NVCC)
    message(STATUS "Glimmer: found no nvcc of CUDA 12 or later, so this build renders on the CPU only")
    return()
  endif()
  set(CMAKE_CUDA_COMPILER ${GLIMMER_NVCC})
endif()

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
