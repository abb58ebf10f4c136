find_package(X11 REQUIRED)

glimmer_add_tests(ui
  SOURCES desktop.cpp files_test.cpp heat_map_test.cpp
          looks_test.cpp objects_test.cpp timeline_test.cpp window_test.cpp
  LIBRARIES glimmer_io glimmer_program_support X11::X11)
