#!/usr/bin/env bash
# The packet rates of the irdma and EFA engines beside rxe's, on the same traffic: per second of the whole
# process's CPU time, best of two.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Usage: rate TRAFFIC ENGINE QP_TYPE ROUNDS OPERATIONS; a round does the operations 100 times, then delivers.
rate() {
  cat >"$scratch/run.yaml" <<YAML
setup: {qp_type: $3}
ops: [{op: repeat, times: $4, ops: [{op: repeat, times: 100, ops: [$5]}, {op: run}]}]
YAML
  local TIMEFORMAT='%3U+%3S' best=0 spent packets rate
  for _ in 1 2; do
    spent=$({ time "$root/verbscope" run "$scratch/run.yaml" --engine "$2" >"$scratch/out"; } 2>&1)
    packets=$(sed -nE '1s/.*: ([0-9,]+) packets.*/\1/p' "$scratch/out" | tr -d ,)
    rate=$(awk "BEGIN { print int($packets / ($spent)) }")
    best=$((rate > best ? rate : best))
  done
  printf '%-18s %-6s %-4s %9d packets %9d a second\n' "$1" "$2" "$3" "$packets" "$best"
}

sends='{op: post_recv}, {op: post_send, length: 1024}'
for pair in "rxe RC" "irdma RC" "efa SRD"; do
  rate "sends of 1 KiB" "${pair% *}" "${pair#* }" 5000 "$sends"
done
for engine in rxe irdma efa; do
  rate "sends of 1 KiB" "$engine" UD 5000 "$sends"
done
writes='{op: post_send, opcode: RDMA_WRITE, length: 65536}'
for engine in rxe irdma; do
  rate "writes of 64 KiB" "$engine" RC 300 "$writes"
done
# As many packets as above: EFA cuts a write into 8, and answers each.
rate "writes of 64 KiB" efa SRD 1200 "$writes"
