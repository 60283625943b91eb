#!/usr/bin/env bash
# The simulator's packet rate beside tshark's, its peak memory, and the time of a jump; whole process, history on.
# Needs tshark, GNU time, 600 MB of temporary space, and the test classes (mvn test-compile).
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/find-jdk.sh
. "$root/packaging/find-jdk.sh"
classes=${CLASSES:-$root/backends/target/test-classes:$root/app/target/lib/*}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

writes() {
  echo "ops: [{op: repeat, times: $1, ops: [{op: post_send, opcode: RDMA_WRITE, length: 51200}, {op: run}]}]"
}
timed() {
  command time -o "$scratch/time" -f '%e %U %S %M' "$@" >/dev/null 2>&1
  awk '{print $1, $2 + $3, $4}' "$scratch/time"
}
writes 200000 >"$scratch/writes.yaml"
writes 10000 >"$scratch/few.yaml"
echo 'setup: {a: {qps: 32768}}
ops: [{op: post_recv, qp: all, length: 4096}, {op: post_send, qp: all, length: 4096}, {op: run}]' >"$scratch/qps.yaml"
"$root/verbscope" run "$scratch/few.yaml" --pcap "$scratch/few.pcap" >/dev/null

# A write is 50 data packets and an ACK. We count only our data packets, and all that tshark reads.
for _ in 1 2 3; do
  echo "$(timed "$root/verbscope" run "$scratch/writes.yaml") $(timed tshark -n -q -z expert -r "$scratch/few.pcap")" |
    awk '{printf "10M packets: %.2f s (CPU %.2f s), %d MiB; tshark on 510,000: %.2f s (CPU %.2f s); ratio %.1f (CPU %.1f)\n",
      $1, $2, $3 / 1024, $4, $5, 1e7 / $1 / (510000 / $4), 1e7 / $2 / (510000 / $5)}'
done
timed "$root/verbscope" run "$scratch/qps.yaml" | awk '{printf "65,536 QPs: %.2f s (CPU %.2f s), %d MiB\n", $1, $2, $3 / 1024}'
for scenario in writes qps; do
  "$(find_jdk)/bin/java" -XX:+UseSerialGC -Xmn32m -cp "$classes" dev.verbscope.backends.sim.JumpBenchmark "$scratch/$scenario.yaml"
done
