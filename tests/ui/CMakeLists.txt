find_package(X11 REQUIRED)

# desktop.cpp goes last, since X11's macros would spoil the files that are compiled after it.
add_library(glimmer_desktop STATIC footprint.cpp viewer_window.cpp widgets.cpp desktop.cpp)
target_link_libraries(glimmer_desktop PUBLIC glimmer_program_support GTest::gmock PRIVATE glimmer_options X11::X11)
target_compile_options(glimmer_desktop PRIVATE -Og)
glimmer_expose_headers(glimmer_desktop ui)
glimmer_join_sources(glimmer_desktop)

glimmer_add_tests(ui
  SOURCES camera_test.cpp converted_test.cpp device_faults_test.cpp documents_test.cpp files_test.cpp heat_map_test.cpp
          lighting_test.cpp look_test.cpp materials_test.cpp memory_test.cpp mishaps_test.cpp objects_test.cpp timeline_test.cpp
          window_test.cpp
  LIBRARIES glimmer_desktop glimmer_io)
