#!/usr/bin/env bash
# Runs every benchmark, one after another. Each script's first lines say what it needs.
set -uo pipefail
status=0
for script in "$(dirname "$0")"/*.sh; do
  [[ $script -ef $0 ]] && continue
  printf '\n== %s\n' "${script##*/}"
  "$script" || status=1
done
exit $status
