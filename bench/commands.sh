#!/usr/bin/env bash
# Every command, whole process, on a small input and a large one: the lesser of two runs, in seconds.
# Needs hyperfine and python3. `record` reads this machine, with or without devices; bench/live.sh has it on many QPs.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CONFIG_HOME=$work/config XDG_STATE_HOME=$work/state PATH=$root:$PATH

cp "$root/testdata/version-1/scenario.yaml" small.yaml
cp "$root/testdata/dumps/dmesg.txt" small.log
cp "$root/testdata/rxe/tools/rdma-res-qp.txt" small.qps
echo 'ops: [{op: repeat, times: 1600, ops: [{op: post_send, opcode: RDMA_WRITE, length: 65536}, {op: run}]}]' >large.yaml
python3 - <<'PYTHON'
import os
open("large.log", "w").write(open("small.log").read() * 10_000)
with open("large.qps", "w") as qps:
    for qp in range(65_536):
        print(f"link mlx5_0/1 lqpn {qp + 16} rqpn {(qp ^ 1) + 16} type RC state RTS rq-psn 1 sq-psn 1 pid 7 comm app", file=qps)
for tree, devices in ("small.sys", 1), ("large.sys", 128):
    for device in range(devices):
        port = f"{tree}/mlx5_{device}/ports/1"
        os.makedirs(f"{port}/hw_counters")
        open(f"{port}/state", "w").write("4: ACTIVE\n")
        for counter in range(50):
            open(f"{port}/hw_counters/counter_{counter}", "w").write("1\n")
PYTHON
verbscope --version >/dev/null

seconds() {
  hyperfine --shell=none --runs 2 --style none --export-csv times.csv "verbscope $1" 2>warnings || cat warnings >&2
  awk -F, 'END { printf "%.2f", $(NF - 1) }' times.csv
}

# In a command, @ stands for "small" and then for "large".
row() {
  if [[ $1 == *@* ]]; then
    echo "| \`${1//@/FILE}\` | $(seconds "${1//@/small}") | $(seconds "${1//@/large}") | $2 |"
  else
    echo "| \`${1%% *}\` | $(seconds "$1") | ${3:+$(seconds "$3")} | ${2:-} |"
  fi
}

printf '| Command | Small | Large | The large input |\n|---|---|---|---|\n'
row 'layouts mlx4.cqe' 'A search through every layout' 'layouts --search psn'
row 'encode --layout mlx4.cqe' 'A context of 512 bytes, as a table' 'encode --layout hns.qpc.hip09 --format table'
row "rss tcp 192.0.2.1:80 192.0.2.2:81 --key $(printf '6d5a%.0s' {1..20})"
row 'decode @.log' '10,000 contexts'
row 'diff @.log @.log' 'The same'
row 'explain @.log' 'The same'
row 'explain @.qps' 'A listing of 65,536 QPs'
row 'diff @.qps @.qps' 'The same'
row 'run @.yaml' '102,400 data packets'
row 'run @.yaml --pcap @.pcap' 'The same'
row 'run @.yaml --record @.vsr' 'The same'
row 'explain @.vsr' 'Their recording'
row 'explain @.pcap' 'Their capture'
row 'export @.pcap --as events' 'The same'
row 'export @.pcap --as perfetto' 'The same'
row 'screenshot @.pcap -o out' 'The same'
row 'snapshot --sysfs @.sys' '128 devices'
row 'record - --duration 1ms'
