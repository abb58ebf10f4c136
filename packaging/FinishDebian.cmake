# CPack runs this once the files are staged, and before it packs them.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

# CPack's own use of dpkg-shlibdeps would make a hard dependency of MPI, which is loaded only under mpirun.
function(glimmer_linked_packages result)
  set(folder ${CPACK_TOPLEVEL_DIRECTORY}/shlibdeps)
  file(WRITE ${folder}/debian/control "") # It will not run without one.
  execute_process(COMMAND dpkg-shlibdeps -O ${ARGN} WORKING_DIRECTORY ${folder}
                  OUTPUT_VARIABLE found ERROR_VARIABLE complaints RESULT_VARIABLE status)
  if(NOT status EQUAL 0 OR NOT found MATCHES "shlibs:Depends=([^\n]+)")
    message(FATAL_ERROR "dpkg-shlibdeps, of the package dpkg-dev, failed: ${status}\n${complaints}")
  endif()
  string(REPLACE ", " ";" packages ${CMAKE_MATCH_1})
  set(${result} ${packages} PARENT_SCOPE)
endfunction()

file(GLOB libraries ${usr}/lib*/libglimmer.so ${usr}/lib/*/libglimmer.so)
glimmer_linked_packages(linked ${usr}/bin/glimmer ${libraries})
list(JOIN linked ", " linked)
string(PREPEND CPACK_DEBIAN_PACKAGE_DEPENDS "${linked}, ")

# A converter whose libraries are missing only says so.
file(GLOB converters ${usr}/lib/glimmer/convert-* ${usr}/lib/glimmer/usd/*.so)
if(converters)
  glimmer_linked_packages(wanted ${converters})
  list(FILTER wanted INCLUDE REGEX "assimp|minizip|occt|osd|pugixml")
  list(JOIN wanted ", " wanted)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", ${wanted}, python3-venv")
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", blender")
endif()

if(EXISTS ${usr}/lib/glimmer/libglimmer_mpi.so)
  glimmer_linked_packages(mpi ${usr}/lib/glimmer/libglimmer_mpi.so)
  list(FILTER mpi INCLUDE REGEX mpi)
  if(mpi MATCHES openmpi)
    list(APPEND mpi openmpi-bin)
  endif()
  list(JOIN mpi ", " mpi)
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", ${mpi}")
endif()

# Debian wants a changelog, and it and the manual page compressed.
set(changelog ${usr}/share/doc/glimmer/changelog)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${changelog} "glimmer (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
                        "  * Release ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
file(CHMOD ${changelog} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
execute_process(COMMAND gzip -9 --no-name ${changelog} ${usr}/share/man/man1/glimmer.1 COMMAND_ERROR_IS_FATAL ANY)
