# All that is particular to the operating system. The headers are portable, except posix.h, which is private.
glimmer_add_layer(platform
  SOURCES child_process.cpp desktop_dialog.cpp file_watcher.cpp files.cpp forked_call.cpp interrupt.cpp process.cpp
          shared_library.cpp system.cpp
  PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
