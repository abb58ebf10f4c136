# Fails if the renderer or the viewer uses a header or a path of the operating system outside renderer/platform,
# or if a public header of that layer does. ROOT is the project's source folder.
set(posix_headers
  aio dirent dlfcn execinfo fcntl fnmatch ftw glob grp iconv langinfo libgen link malloc netdb poll pthread pty pwd
  sched semaphore signal spawn strings syslog termios unistd utime windows wordexp)
list(JOIN posix_headers "|" posix_headers)
set(system_include "^ *# *include *(<(sys|linux|asm|bits|net|netinet|arpa)/|<(${posix_headers})\\.h>|<csignal>|.*posix\\.h)")
set(system_path "\"/(proc|sys|dev)/")

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/renderer/* ${ROOT}/viewer/*)
list(FILTER files INCLUDE REGEX "\\.(h|cpp|cu|cuh)$")
list(FILTER files EXCLUDE REGEX "^renderer/platform/(.*\\.cpp|posix\\.h)$")
if(NOT files)
  message(FATAL_ERROR "There are no sources in ${ROOT}")
endif()

set(faults "")
foreach(file IN LISTS files)
  file(STRINGS ${ROOT}/${file} lines REGEX "${system_include}|${system_path}")
  if(lines)
    string(APPEND faults "  ${file}: ${lines}\n")
  endif()
endforeach()

if(faults)
  message(FATAL_ERROR "Only the source files of renderer/platform may call the operating system:\n${faults}")
endif()
