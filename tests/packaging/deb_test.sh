#!/usr/bin/env bash
# deb_test.sh BUILD_FOLDER HAS_LIBRARY
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
readonly build_folder=$1 has_library=$2

have dpkg-shlibdeps || skip "there is no dpkg-shlibdeps"

"$CPACK" --config "$build_folder/CPackConfig.cmake" -B "$scratch" -D CPACK_DEBIAN_COMPRESSION_TYPE=none
dpkg-deb --raw-extract glimmer_*.deb root

depends=$(dpkg-deb --field glimmer_*.deb Depends)
for package in libc6 libtbb libglfw3 libopenexr libgl1; do
  [[ $depends == *"$package"* ]] || fail "it does not depend on $package: $depends"
done
[[ ! $depends =~ mpi|cuda|nvidia ]] || fail "it depends on too much: $depends"

for file in applications/glimmer.desktop icons/hicolor/scalable/apps/glimmer.svg mime/packages/glimmer.xml \
  man/man1/glimmer.1.gz doc/glimmer/{copyright,changelog.gz,third_party/NOTICES.md}; do
  [[ -s root/usr/share/$file ]] || fail "it has no $file"
done
[[ $(readelf --sections root/usr/bin/glimmer) != *.symtab* ]] || fail "the program is not stripped"
root/usr/bin/glimmer info cornell-box
if ((has_library)); then grep --quiet ldconfig root/DEBIAN/triggers || fail "it does not run ldconfig"; fi
