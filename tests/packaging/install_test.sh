#!/usr/bin/env bash
# install_test.sh SOURCE_FOLDER BUILD_FOLDER HAS_LIBRARY HAS_MPI
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
readonly source_folder=$1 build_folder=$2 has_library=$3 has_mpi=$4
readonly prefix="$scratch/moved here"
readonly program=$prefix/bin/glimmer

check_nothing_refers_back() {
  local file folder
  for folder in "$source_folder/" "$build_folder/" "$scratch/first"; do
    # Programs name their sources in debugging information, so of those, only the search paths count.
    ! grep --recursive --binary-files=without-match --fixed-strings "$folder" "$prefix" ||
      fail "a file names $folder"
  done
  while IFS= read -rd '' file; do
    [[ $(readelf --dynamic "$file") != *PATH*"$build_folder"* ]] || fail "$file searches the build folder"
  done < <(find "$prefix" -type f \( -path '*/bin/*' -o -name '*.so*' \) -print0)
  [[ -z $(find "$prefix" -type l -lname '*/*') ]] || fail "a link leads out of its folder"
}

check_samples() {
  local sample
  for sample in "$source_folder"/assets/*.glimmer; do
    [[ $sample == */materials.glimmer ]] && continue # The library is no scene.
    sample=$(basename -- "$sample" .glimmer)
    "$program" render "$sample" --size 8x8 --spp 1 -o "$sample.png"
    [[ -s $sample.png ]] || fail "there is no picture of $sample"
  done
}

# Really starting ranks is tested elsewhere. Here, the complaint shows where the program found its module.
check_mpi_module() {
  local module=$prefix/lib/glimmer/libglimmer_mpi.so said
  [[ -s $module ]] || fail "there is no $module"
  : >"$module"
  said=$(OMPI_COMM_WORLD_SIZE=2 "$program" render cornell-box -o ranks.png 2>&1) || true
  [[ $said == *"cannot load MPI: $module"* ]] || fail "the program did not try its module: $said"
}

check_headers_and_symbols() {
  ! grep --recursive '#include' "$prefix/include" | grep --invert-match -E '<[a-z_]+>|"glimmer/[a-z_]+\.h"' ||
    fail "a header needs more than the standard library"
  nm --dynamic --defined-only --demangle --just-symbols "$(find "$prefix" -name libglimmer.so.0)" >symbols
  grep --quiet '^typeinfo for glimmer::api::Error' symbols || fail "Error is not exported"
  ! grep --invert-match -E '^(GLIMMER_0|([a-z ]+ for )?glimmer::api::)' symbols || fail "more than the API is exported"
  ! grep State symbols || fail "the API's insides are exported"
}

check_example() {
  "$CMAKE" -S "$prefix/share/doc/glimmer/examples" -B example "-DCMAKE_PREFIX_PATH=$prefix"
  "$CMAKE" --build example
  example/example >said
  # The block, 0.6 high, was lifted to a centre of 0.5, and the rays start at a height of 1.5.
  diff - said <<'END' || fail "the example said something else"
box.png has 16 samples
hit Short block at 0.7
hit Left wall at 1
missed
END
  [[ -s blue-box.exr ]] || fail "the example wrote no EXR"
  "$program" render box.glimmer -o same.png
  cmp box.png same.png || fail "the program renders the example's scene differently"
}

# By naming the one component, it leaves alone the install_manifest.txt of a real installation.
"$CMAKE" --install "$build_folder" --prefix "$scratch/first" --component Unspecified >/dev/null
mv -- first "$prefix"

check_nothing_refers_back
check_samples
if have desktop-file-validate; then desktop-file-validate "$prefix/share/applications/glimmer.desktop"; fi
if ((has_mpi)); then check_mpi_module; fi
if ((has_library)); then
  check_headers_and_symbols
  check_example
fi
