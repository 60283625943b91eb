#!/usr/bin/env bash
# 10 ms of a 64-to-1 incast at 100 Gb/s under each algorithm, whole process. Needs hyperfine.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for algorithm in DCQCN LDCP HC3 DIP none; do
  cat >"$scratch/$algorithm.yaml" <<YAML
setup: {congestion: $algorithm, link: {speed_gbps: 100}, switch: {pfc: true}, s: {copies: 64}, r: {}}
ops:
  - {op: repeat, times: 8, ops: [{op: post_send, side: s, opcode: RDMA_WRITE, length: 1048576}]}
  - {op: run, for_us: 10000}
YAML
done
hyperfine --style basic --warmup 1 --runs 5 -L algorithm DCQCN,LDCP,HC3,DIP,none \
  "'$root/verbscope' run '$scratch/{algorithm}.yaml'"
