# glimmer_options: the flags that all of the project's own code is compiled with.
add_library(glimmer_options INTERFACE)

set(host_options -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wnon-virtual-dtor
    -Wno-missing-field-initializers # Designated initialisers leave out what has a default.
    -ffp-contract=off # Watertightness needs a shared vertex to round alike wherever it is computed.
    -fno-math-errno -fno-trapping-math -Wno-psabi)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  list(APPEND host_options -mpopcnt -msse4.1) # Traversal counts bits at every step. Any CPU since 2011 has both.
endif()
set(cuda_options --expt-relaxed-constexpr -Xcompiler=-Wall,-Wno-psabi
    -prec-div=false -prec-sqrt=false # Two ulps, which every error bound allows for.
    -diag-suppress=20012) # glm annotates its defaulted constructors.
if(NOT GLIMMER_OPTIMISE_KERNELS AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.9)
  list(APPEND cuda_options --Ofast-compile=max)
endif()
if(GLIMMER_WERROR)
  list(APPEND host_options -Werror)
  list(APPEND cuda_options -Werror=all-warnings)
endif()

target_compile_options(glimmer_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${host_options}>"
  "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")
target_compile_definitions(glimmer_options INTERFACE GLIMMER_HAS_CUDA=$<BOOL:${GLIMMER_HAS_CUDA}>)

if(GLIMMER_FUZZ)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(glimmer_options INTERFACE ${sanitizers} -fsanitize=fuzzer-no-link -O1 -g1)
  target_compile_definitions(glimmer_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(glimmer_options INTERFACE ${sanitizers})
endif()
