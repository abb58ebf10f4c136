find_package(GTest REQUIRED)
find_library(TEEM_LIBRARY teem REQUIRED)
include(GoogleTest)

set(GLIMMER_DATA_DIR ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Real scenes for the tests and the benchmark. Tests that need them are skipped without it.")

add_subdirectory(support)

# A folder may set another. If there is a target LABEL_tests, it builds all the tests of that label.
set(GLIMMER_TEST_LABEL general)

# glimmer_add_tests(NAME SOURCES ... [CUDA_SOURCES ...] [LIBRARIES ...]) builds the program NAME_tests.
function(glimmer_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;CUDA_SOURCES;LIBRARIES")
  add_executable(${name}_tests ${tests_SOURCES})
  if(GLIMMER_HAS_CUDA)
    target_sources(${name}_tests PRIVATE ${tests_CUDA_SOURCES})
  endif()
  target_link_libraries(${name}_tests PRIVATE
    glimmer_options glimmer_test_support GTest::gmock GTest::gtest_main ${tests_LIBRARIES})
  glimmer_join_folders(${name}_tests)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  # Tests spend their time in the library, so optimising them hard would only slow the build.
  target_compile_options(${name}_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:$<IF:$<CONFIG:Debug>,-O0,-Og>>)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600 LABELS "${GLIMMER_TEST_LABEL}")
  if(TARGET ${GLIMMER_TEST_LABEL}_tests)
    add_dependencies(${GLIMMER_TEST_LABEL}_tests ${name}_tests)
  endif()
endfunction()

add_subdirectory(viewer)
add_subdirectory(batch)
add_subdirectory(ui)
add_subdirectory(soak)
add_subdirectory(docs)
add_subdirectory(math)
add_subdirectory(platform)
add_subdirectory(scene)
add_subdirectory(device)
add_subdirectory(accel)
add_subdirectory(shading)
add_subdirectory(film)
add_subdirectory(engine)
add_subdirectory(voxels)
add_subdirectory(media)
add_subdirectory(bench)
add_subdirectory(io)
add_subdirectory(faults)
add_subdirectory(fuzz)
add_subdirectory(packaging)
if(GLIMMER_LIBRARY)
  add_subdirectory(api)
endif()
