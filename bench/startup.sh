#!/usr/bin/env bash
# Launches on a real X server: a small capture by turns with Wireshark, then a scenario, a dump, and dumps pasted into a
# window that has just opened. VERBSCOPE names another launcher, such as a package's; ROUNDS is how often (7).
# An argument of "launch" or "paste" runs only that half. Needs Xvfb, xdotool, xclip, python3 and wireshark.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1366x768x24 -fbdir "$scratch" -nocursor -noreset -nolisten tcp 3>"$scratch/display" 2>/dev/null &
trap 'kill $!; rm -rf "$scratch"' EXIT
until [[ -s $scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch
cd "$root/testdata"
cat >"$scratch/cqe.txt" <<'LOG'
infiniband mlx5_1: dump_cqe:272:(pid 0): dump error cqe
00000000: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
00000010: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
00000020: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00
00000030: 00 00 00 00 00 00 88 13 08 00 02 2a 00 07 00 d2
LOG
# Builds, if need be.
"${VERBSCOPE:=$root/verbscope}" screenshot -o "$scratch/first.png"

python3 - "$scratch/Xvfb_screen0" "$VERBSCOPE" "${ROUNDS:-7}" "$@" <<'PYTHON'
import contextlib, mmap, os, statistics, subprocess, sys, time
screen, verbscope, rounds, *parts = sys.argv[1:]
pixels = mmap.mmap(os.open(screen, os.O_RDONLY), 0, prot=mmap.PROT_READ)
CAPTURE, SCENARIO, DUMP = "rxe/tools/loss.pcap", "rxe/scenarios/rc-write.json", "dumps/dmesg.txt"
UNLABELLED, FAILURE = "dumps/hexdump-C.txt", os.environ["XDG_STATE_HOME"] + "/cqe.txt"

def last_change(quiet):
    """When the picture last changed, once it has stood still for so many seconds."""
    picture, changed = pixels[::397], time.monotonic()
    while time.monotonic() - changed < quiet:
        time.sleep(0.004)
        if (now := pixels[::397]) != picture:
            picture, changed = now, time.monotonic()
    return changed

@contextlib.contextmanager
def window(command, title):
    process = subprocess.Popen(command, stderr=None if command[0] == verbscope else subprocess.DEVNULL)
    try:
        while not (found := subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title], capture_output=True).stdout):
            if process.poll() is not None:
                sys.exit(f"{command[0]} did not start")
            time.sleep(0.02)
        yield process, found.split()[0]
    finally:
        process.terminate()
        process.wait()

def launch(*command):
    start = time.monotonic()
    with window(command, os.path.basename(command[-1])) as (process, _):
        titled = time.monotonic()
        drawn = last_change(0.8)
        # Work that is done ahead while the window is idle counts towards its memory.
        time.sleep(0.7)
        with open(f"/proc/{process.pid}/status") as status:
            peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return titled - start, drawn - start, peak / 1024

def pastes(*dumps):
    """Milliseconds from each Ctrl+V to the last pixel."""
    times = []
    with window([verbscope], "Verbscope") as (_, identity):
        subprocess.run(["xdotool", "windowfocus", identity], check=True)
        with subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, text=True) as keyboard:
            for dump in dumps:
                subprocess.run(["xclip", "-selection", "clipboard", dump], check=True, stderr=subprocess.DEVNULL)
                last_change(1.5)
                start = time.monotonic()
                print("key --delay 0 ctrl+v", file=keyboard.stdin, flush=True)
                times.append(1000 * (last_change(0.4) - start))
    return times

def medians(measures):
    """Runs the measures by turns, and leaves out the first round."""
    results = [{name: measure() for name, measure in measures.items()} for _ in range(int(rounds) + 1)][1:]
    return {name: [statistics.median(column) for column in zip(*(each[name] for each in results))] for name in measures}

if "paste" not in parts:
    launches = medians({
        "Wireshark, a capture": lambda: launch("wireshark", "-r", CAPTURE),
        "a capture": lambda: launch(verbscope, CAPTURE),
        "a scenario": lambda: launch(verbscope, SCENARIO),
        "a dump": lambda: launch(verbscope, DUMP)})
    for name, ours in launches.items():
        ratios = ", ".join(f"{each / theirs:.2f}" for each, theirs in zip(ours, launches["Wireshark, a capture"]))
        print("{:21} titled {:.2f} s, all drawn {:.2f} s, {:.0f} MiB".format(name, *ours), f"({ratios})")
if "launch" not in parts:
    for name, times in medians({"pastes": lambda: pastes(DUMP, UNLABELLED, FAILURE)}).items():
        print("pastes: the first {:.0f} ms, one whose layout is guessed {:.0f} ms, a failed CQE with its findings {:.0f} ms".format(*times))
PYTHON
