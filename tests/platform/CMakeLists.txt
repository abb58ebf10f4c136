glimmer_add_tests(platform SOURCES platform_test.cpp LIBRARIES glimmer_platform)

add_test(NAME Platform.NoOtherLayerIncludesASystemHeader
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/system_headers.cmake)
