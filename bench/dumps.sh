#!/usr/bin/env bash
# Times decode and explain, whole process, on one dump and on a generated kernel log, beside grep.
# Usage: bench/dumps.sh [MEGABYTES]   Needs hyperfine, python3 and GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python3 - "${1:-1000}" "$work" <<'PYTHON'
import random, sys
size, work = int(sys.argv[1]) * 10**6, sys.argv[2]
random.seed(1)
rows = [line.split("] ", 1)[1] for line in open("testdata/dumps/dmesg.txt") if "WQE" in line]
noise = [
    lambda r: f"ice 0000:{r(8):02x}:00.0 ens1f0: link is up at 100 Gbps\n",
    lambda r: f"nvme nvme{r(2)}: queue {r(6)} reconnected after {r(10)} ms\n",
    lambda r: f"demo_mod: buffer at ffff888{r(36):09x} length {r(12):08x}\n",
    lambda r: f"demo_mod: status {r(32):08x}: retry later\n",
    lambda r: f"bond0: member ens1f1 (02:5a:17:{r(8):02x}:{r(8):02x}:4d) is now backup\n",
    lambda r: f'audit: type=1400 audit(17{r(26)}.{r(9)}:{r(9)}): apparmor="DENIED" operation="open" pid={r(15)} comm="cupsd"\n',
    lambda r: f"EXT4-fs error (device sda{r(2)}): ext4_lookup:1855: inode #{r(20)}: comm ls: failed to read block, error -5\n",
    lambda r: f"mlx5_core 0000:3b:00.{r(1)} ens2f0: Link up\n",
]
pool = [random.choice(noise)(random.getrandbits) for _ in range(50_000)]
dumps = size // 100_000
with open(f"{work}/kern.log", "w") as log:
    for dump in range(dumps):
        stamp = f"[{dump:6}.000000] "
        cookie = f"{0xffff888100000000 + 4096 * (dump % 500):016x}"
        own = [row[:-17] + cookie + "\n" if "WQE000000a0" in row else row for row in rows]
        text = stamp + stamp.join(own + random.sample(pool, 1400))
        log.write(text[: text.rindex("\n", 0, 100_000) + 1])
with open(f"{work}/flood.log", "w") as log:
    line = "n:1:2 [0] transport/net_ib.cc:839 NCCL WARN NET/IB : Got completion with error %d, opcode 1, len 0, vendor err %d\n"
    log.write(line % (12, 129) + line % (5, 249) * 500_000)
PYTHON

./verbscope layouts >/dev/null
hyperfine --shell=none --warmup 2 --runs 8 \
  "./verbscope decode testdata/dumps/dmesg.txt" "./verbscope decode testdata/dumps/xxd.txt" "./verbscope explain testdata/dumps/dmesg.txt"
hyperfine --shell=none --runs 3 --output=pipe \
  "./verbscope decode --json $work/kern.log" "./verbscope explain $work/kern.log" "grep -c -F WQE $work/kern.log" \
  "./verbscope explain $work/flood.log"
ls -l "$work"
for command in "decode --json" explain; do
  # shellcheck disable=SC2086
  /usr/bin/time -f "$command: %M KiB at the peak" ./verbscope $command "$work/kern.log" >/dev/null
done
