#!/usr/bin/env bash
# explain beside tshark on captures of 2M packets: seconds and peak resident memory, whole process, from the page cache.
# Needs tshark, hyperfine, GNU time, 2.1 GB of temporary space, and the test classes (mvn test-compile).
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/find-jdk.sh
. "$root/packaging/find-jdk.sh"
classes=${CLASSES:-$root/model/target/classes:$root/backends/target/classes:$root/backends/target/test-classes}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
capture=$scratch/writes.pcap

# Connections, and the share of 8 KiB writes that lose a packet.
for shape in "${@:-16 0}"; do
  echo "== connections and loss: $shape"
  # shellcheck disable=SC2086
  "$(find_jdk)/bin/java" -cp "$classes" dev.verbscope.backends.capture.pcap.LossyLink "$capture" 2000000 $shape
  hyperfine --style basic --warmup 1 --runs 5 "'$root/verbscope' explain '$capture'"
  command time -f 'verbscope: %e s, %M KiB' "$root/verbscope" explain "$capture" >/dev/null
  command time -f 'tshark: %e s, %M KiB' tshark -n -q -z expert -r "$capture" >/dev/null
done
