# Which nvcc and host compiler are chosen, with stand-ins for both, and what is said if no pair works.
cmake_minimum_required(VERSION 3.25)
include(${SOURCE}/cmake/CudaToolchain.cmake)

file(REMOVE_RECURSE ${SCRATCH})
set(CMAKE_BINARY_DIR ${SCRATCH}/build)
set(GLIMMER_TOOLKIT_FOLDERS ${SCRATCH}/opt)
set(ENV{PATH} ${SCRATCH}/bin)
foreach(variable CUDACXX CUDAHOSTCXX CUDAFLAGS CUDA_HOME CUDA_PATH)
  unset(ENV{${variable}})
endforeach()

function(install_program path script)
  file(WRITE ${SCRATCH}/${path} "#!/bin/sh\n${script}\n")
  file(CHMOD ${SCRATCH}/${path} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

# The system's GCC is 14. `accepted` is a shell pattern of the options with which it gets past the check of that.
function(install_nvcc path version accepted then)
  install_program(${path} "
case \"$*\" in
  --version) echo 'Cuda compilation tools, release ${version}, V${version}.1' ;;
  *-allow-unsupported-compiler*|${accepted}) ${then} ;;
  *) echo '#error -- unsupported GNU version! gcc versions later than 13 are not supported!' >&2; exit 1 ;;
esac")
endfunction()

function(expect wanted_nvcc wanted_compiler wanted_advice)
  glimmer_choose_cuda_toolchain(nvcc compiler advice)
  string(REPLACE "${SCRATCH}/" "" chosen "${nvcc}, ${compiler}")
  if(NOT chosen STREQUAL "${wanted_nvcc}, ${wanted_compiler}" OR NOT advice MATCHES "${wanted_advice}")
    message(SEND_ERROR "Expected '${wanted_nvcc}, ${wanted_compiler}' and '${wanted_advice}', "
                       "not '${chosen}' and '${advice}'")
  endif()
endfunction()

function(expect_stamp_changes wanted)
  glimmer_stamp_cuda_toolchains(now)
  string(COMPARE NOTEQUAL "${now}" "${stamp}" changed)
  if(NOT changed EQUAL wanted)
    message(SEND_ERROR "Expected a change of the stamp to be ${wanted}")
  endif()
  set(stamp ${now} PARENT_SCOPE)
endfunction()

install_program(bin/g++-14 "")
expect("" "" "^$")
install_nvcc(bin/nvcc 11.8 * true)
expect("" "" "^$")
install_nvcc(bin/nvcc 12.8 * true)
expect(bin/nvcc "" "^$")

install_nvcc(bin/nvcc 12.4 "*g++-1[23]*|*clang*" true)
expect("" "" "^CUDA 12.4 .* does not accept this system's GCC. Install g\\+\\+-13, or CUDA 13")
glimmer_stamp_cuda_toolchains(stamp)
expect_stamp_changes(0)
install_program(bin/clang++-17 "")
expect_stamp_changes(1)
expect(bin/nvcc bin/clang++-17 "^$")
install_program(bin/g++-12 "")
install_program(bin/g++-13 "")
expect(bin/nvcc bin/g++-13 "^$")
set(ENV{CUDAHOSTCXX} ${SCRATCH}/bin/g++-12)
expect(bin/nvcc bin/g++-12 "^$")
unset(ENV{CUDAHOSTCXX})

# Another GCC is not advised where it would only uncover the clash with the C library.
set(clash "echo 'bits/mathcalls.h(79): error: exception specification is incompatible' >&2 && exit 2")
install_nvcc(bin/nvcc 12.4 "*g++-11*" "${clash}")
expect("" "" "clashes with this system's C library. Install CUDA 13 or later")
install_nvcc(bin/nvcc 13.0 * "echo 'cicc: not found' >&2 && exit 127")
expect("" "" "errors.txt shows. Install a newer CUDA toolkit")

install_nvcc(bin/nvcc 12.9 * "${clash}")
glimmer_stamp_cuda_toolchains(stamp)
install_nvcc(opt/cuda-13.1/bin/nvcc 13.1 * true)
expect_stamp_changes(1)
expect(opt/cuda-13.1/bin/nvcc "" "^$")
set(CMAKE_CUDA_COMPILER ${SCRATCH}/bin/nvcc)
expect("" "" "^CUDA 12.9 .* clashes")
