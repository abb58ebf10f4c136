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

# glimmer_make_shareable(TARGET)
#
# Compiles TARGET so that it can be part of a shared library. Nothing can replace a hidden symbol, so calls stay
# direct and are still inlined.
function(glimmer_make_shareable target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON
                        CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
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
  if(GLIMMER_LIBRARY)
    glimmer_make_shareable(glimmer_${name})
  endif()
  glimmer_expose_headers(glimmer_${name} glimmer/${name})
  glimmer_join_sources(glimmer_${name})
endfunction()

# glimmer_join_sources(TARGET)
#
# Compiles the target's files in the units that GLIMMER_UNIT names, since most files spend longer on their headers than
# on their own code. So the names that are private to a file must be unique within its target. Call it once the target
# has all its sources.
function(glimmer_join_sources target)
  if(GLIMMER_UNIT STREQUAL "file")
    return()
  endif()
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    set(group all)
    if(GLIMMER_UNIT STREQUAL "folder")
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
    endif()
    cmake_path(IS_PREFIX CMAKE_CURRENT_BINARY_DIR ${source} is_generated)
    if(NOT is_generated)
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
