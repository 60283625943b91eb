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

# Usage: scenario NAME TIMES OPERATIONS [SETUP]; each round does the operations, then delivers.
scenario() {
  printf 'setup: {%s}\nops: [{op: repeat, times: %d, ops: [%s, {op: run}]}]\n' "${4:-}" "$2" "$3" >"$scratch/$1.yaml"
}
timed() {
  command time -o "$scratch/time" -f '%e %M' "$@" >/dev/null 2>&1
  cat "$scratch/time"
}
write='{op: post_send, opcode: RDMA_WRITE, length: 51200}'
scenario writes 200000 "$write"
scenario few 10000 "$write"
scenario sends 200000 '{op: post_recv, length: 51200}, {op: post_send, length: 51200}'
scenario reads 200000 '{op: post_send, opcode: RDMA_READ, length: 51200}'
scenario unaligned 200000 '{op: post_send, opcode: RDMA_WRITE, length: 51200, offset: 777}'
scenario lossy 200000 "$write" 'link: {loss: 0.001}'
scenario qps 1 '{op: post_recv, qp: all, length: 4096}, {op: post_send, qp: all, length: 4096}' 'a: {qps: 32768}'
"$root/verbscope" run "$scratch/few.yaml" --pcap "$scratch/few.pcap" >/dev/null
sync "$scratch/few.pcap"

# A write is 50 data packets and an ACK. We count only our data packets, and all that tshark reads.
for _ in 1 2 3 4 5; do
  echo "$(timed "$root/verbscope" run "$scratch/writes.yaml") $(timed tshark -n -q -z expert -r "$scratch/few.pcap")" |
    awk '{printf "10M packets: %.2f s, %d MiB; tshark on 510,000: %.2f s; ratio %.1f\n", $1, $2 / 1024, $3, 1e7 / $1 / (510000 / $3)}'
done
for name in sends reads unaligned lossy qps; do
  timed "$root/verbscope" run "$scratch/$name.yaml" | awk -v name=$name '{printf "%s: %.2f s, %d MiB\n", name, $1, $2 / 1024}'
done
for name in writes qps; do
  "$(find_jdk)/bin/java" -XX:+UseSerialGC -Xmn32m -cp "$classes" dev.verbscope.backends.sim.JumpBenchmark "$scratch/$name.yaml"
done
