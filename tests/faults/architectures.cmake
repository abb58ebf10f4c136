# Which code is built for which machine, with stand-ins for nvcc and nvidia-smi, and what the doctor is told.
cmake_minimum_required(VERSION 3.25)
include(${SOURCE}/cmake/Cuda.cmake) # Without GLIMMER_CUDA, it only defines its functions.
include(${SOURCE}/viewer/doctor/BuildFacts.cmake)

function(install_stand_in name output)
  file(WRITE ${SCRATCH}/${name} "#!/bin/sh\necho '${output}'\n")
  file(CHMOD ${SCRATCH}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

function(expect_code wanted_machine_code wanted_ptx)
  glimmer_list_architectures(machine_code ptx)
  if(NOT machine_code STREQUAL wanted_machine_code OR NOT ptx STREQUAL wanted_ptx)
    message(SEND_ERROR "Expected ${wanted_machine_code} and PTX ${wanted_ptx}, not ${machine_code} and PTX ${ptx}")
  endif()
endfunction()

function(expect_for_gpus capabilities wanted_machine_code wanted_ptx)
  install_stand_in(nvidia-smi "${capabilities}")
  glimmer_choose_architectures(GLIMMER_ARCHITECTURE_OPTIONS)
  expect_code("${wanted_machine_code}" "${wanted_ptx}")
endfunction()

set(ENV{PATH} ${SCRATCH})
set(CMAKE_CUDA_COMPILER ${SCRATCH}/nvcc)
set(CMAKE_CUDA_ARCHITECTURES OFF)

install_stand_in(nvcc "sm_75 sm_80 sm_86 sm_89 sm_90 sm_120")
expect_for_gpus("8.9" "89" "89")
expect_for_gpus("8.6\n7.5\n8.6" "75;86" "75")
expect_for_gpus("The driver is not loaded" "75;80;90;120" "90")

install_stand_in(nvcc "sm_61 sm_70 sm_75 sm_80 sm_86 sm_89 sm_90") # Older than an RTX 50.
expect_for_gpus("12.0" "75;80;90" "90")
expect_for_gpus("6.1" "75;80;90" "90")

set(CMAKE_CUDA_ARCHITECTURES 75-real 86 90-virtual)
expect_code("75;86" "86;90")
