# glimmer_embed(TARGET SYMBOL FILE)
#
# Compiles FILE's bytes into TARGET. Code reads them through
#   namespace glimmer::embedded { std::string_view SYMBOL(); }
# The bytes are aligned to 16 and followed by a zero.
function(glimmer_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${symbol}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
endfunction()
