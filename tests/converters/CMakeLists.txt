glimmer_add_tests(converter
  SOURCES 3mf_test.cpp assimp_test.cpp blender_test.cpp cad_test.cpp converting.cpp real_files_test.cpp
          supervision_test.cpp usd_scene_test.cpp usd_surfaces_test.cpp
  LIBRARIES glimmer_io glimmer_platform fmt::fmt PkgConfig::minizip)
target_compile_definitions(converter_tests PRIVATE GLIMMER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(converter_tests converters)
