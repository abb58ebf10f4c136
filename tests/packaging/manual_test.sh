#!/usr/bin/env bash
# manual_test.sh PROGRAM PAGE
# shellcheck source=tests/packaging/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
readonly program=$1 page=$2

options_in() { grep --only-matching --extended-regexp -- '--[a-z][a-z-]*' | sort --unique; }

mapfile -t commands < <("$program" --help | sed -nE '/^Commands/,/^$/ s/^  ([a-z]+) .*/\1/p')
[[ " ${commands[*]} " == *" render "* ]] || fail "found no commands in the help"
for command in "${commands[@]}"; do
  grep --quiet --line-regexp --fixed-strings ".SS $command" "$page" || fail "the page has no section for $command"
done

{
  "$program" --help
  for command in "${commands[@]}"; do "$program" "$command" --help; done
} | options_in >in-help
# An option is described if it heads an indented paragraph.
sed -n '/^\.TP/ { n; s/\\-/-/g; p }' "$page" | options_in >in-page
diff in-help in-page || fail "the help (<) and the page (>) have different options"
