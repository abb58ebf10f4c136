# Enables the CUDA language if there is an nvcc, and sets GLIMMER_HAS_CUDA.

# The architectures of this machine's GPUs or, if it has none, a set that covers RTX 20 to 50 and the H100.
function(glimmer_choose_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE supported ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" supported "${supported}")
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE present ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" present "${present}")
  string(REPLACE "." "" present "${present}")

  foreach(candidates IN ITEMS "${present}" "75;80;90;120")
    set(chosen "")
    foreach(architecture IN LISTS candidates)
      if(architecture IN_LIST supported AND architecture GREATER_EQUAL 70) # Older ones lack atomics we use.
        list(APPEND chosen ${architecture}-real)
      endif()
    endforeach()
    if(chosen)
      break()
    endif()
  endforeach()

  # The newest keeps its PTX, for GPUs that are newer still.
  list(REMOVE_DUPLICATES chosen)
  list(SORT chosen COMPARE NATURAL)
  list(POP_BACK chosen newest)
  string(REPLACE "-real" "" newest "${newest}")
  set(${result} ${chosen} ${newest} PARENT_SCOPE)
endfunction()

# Passes over a distribution's older nvcc, which may come first on PATH.
function(glimmer_check_nvcc result nvcc)
  execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(NOT banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

set(GLIMMER_HAS_CUDA OFF)
if(NOT GLIMMER_CUDA)
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
  file(GLOB toolkits /usr/local/cuda-* /opt/cuda-*)
  list(SORT toolkits COMPARE NATURAL ORDER DESCENDING)
  find_program(GLIMMER_NVCC NAMES $ENV{CUDACXX} nvcc VALIDATOR glimmer_check_nvcc
               HINTS ${CUDAToolkit_ROOT} ENV CUDA_HOME ENV CUDA_PATH
               PATHS /usr/local/cuda /opt/cuda ${toolkits} PATH_SUFFIXES bin)
  if(NOT GLIMMER_NVCC)
    message(STATUS "Glimmer: found no nvcc of CUDA 12 or later, so this build renders on the CPU only")
    return()
  endif()
  set(CMAKE_CUDA_COMPILER ${GLIMMER_NVCC})
endif()

if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  glimmer_choose_architectures(CMAKE_CUDA_ARCHITECTURES)
endif()

enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20) # Debian 12's CMake is one patch too old to know it.
find_package(CUDAToolkit REQUIRED)
set(GLIMMER_HAS_CUDA ON)
message(STATUS "Glimmer: CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${CMAKE_CUDA_ARCHITECTURES}")
