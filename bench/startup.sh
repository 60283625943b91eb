#!/usr/bin/env bash
# Start-up beside Wireshark's, on a small capture: seconds until the title names the file, until the picture stops
# changing, and the peak resident memory. Needs Xvfb, xdotool, python3 and wireshark.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1366x768x24 -fbdir "$scratch" -nolisten tcp 3>"$scratch/display" 2>/dev/null &
trap 'kill $!; rm -rf "$scratch"' EXIT
until [[ -s $scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch
capture=$root/testdata/rxe/tools/loss.pcap
# Builds, and makes the start-up cache.
"${VERBSCOPE:=$root/verbscope}" screenshot "$capture" -o "$scratch/first.png"

python3 - "$scratch/Xvfb_screen0" "$capture" "$VERBSCOPE" <<'PYTHON'
import statistics, subprocess, sys, time
screen, capture, verbscope = sys.argv[1:]

def launch(command):
    start = time.monotonic()
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    search = ["xdotool", "search", "--onlyvisible", "--name", "loss.pcap"]
    while subprocess.run(search, capture_output=True).returncode:
        if process.poll() is not None:
            sys.exit(f"{command[0]} did not start")
        time.sleep(0.02)
    titled = drawn = time.monotonic()
    picture = None
    while time.monotonic() - drawn < 1:
        with open(screen, "rb") as pixels:
            now = pixels.read()[::997]
        if now != picture:
            picture, drawn = now, time.monotonic()
        time.sleep(0.02)
    with open(f"/proc/{process.pid}/status") as status:
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    process.terminate()
    process.wait()
    return titled - start, drawn - start, peak / 1024

commands = {"wireshark": ["wireshark", "-r", capture], "verbscope": [verbscope, capture]}
rounds = [{name: launch(command) for name, command in commands.items()} for _ in range(8)][1:]
medians = {name: [statistics.median(each[name][i] for each in rounds) for i in range(3)] for name in commands}
for name, (titled, drawn, peak) in medians.items():
    print(f"{name}: titled {titled:.2f} s, all drawn {drawn:.2f} s, {peak:.0f} MiB")
print("ratios: " + ", ".join(f"{ours / theirs:.2f}" for ours, theirs in zip(medians["verbscope"], medians["wireshark"])))
PYTHON
