# glimmer_expose_headers(TARGET PREFIX)
#
# Makes the current folder's headers includable as "PREFIX/...", but only by what links TARGET. Each target
# has an include root of its own, so an include that points the wrong way does not compile.
function(glimmer_expose_headers target prefix)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(GET prefix PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${prefix} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# glimmer_add_layer(NAME SOURCES ... [CUDA_SOURCES ...] [PUBLIC ...] [PRIVATE ...])
#
# Declares the current folder as the library glimmer_NAME, with its headers under "glimmer/NAME/".
function(glimmer_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;CUDA_SOURCES;PUBLIC;PRIVATE")
  add_library(glimmer_${name} STATIC ${layer_SOURCES})
  if(GLIMMER_HAS_CUDA)
    target_sources(glimmer_${name} PRIVATE ${layer_CUDA_SOURCES})
  endif()
  target_link_libraries(glimmer_${name} PUBLIC ${layer_PUBLIC} PRIVATE glimmer_options ${layer_PRIVATE})
  glimmer_expose_headers(glimmer_${name} glimmer/${name})
endfunction()

# glimmer_precompile(TARGET [HEADER...])
#
# Most files spend longer on their headers than on their own code. CI builds without this, since it would hide a
# missing include.
function(glimmer_precompile target)
  foreach(header <algorithm> <filesystem> <functional> <map> <optional> <unordered_set>
                 [["glimmer/scene/scene_builder.h"]] ${ARGN})
    string(REPLACE ">" "$<ANGLE-R>" header ${header})
    target_precompile_headers(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${header}>)
  endforeach()
endfunction()
