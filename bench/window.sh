#!/usr/bin/env bash
# Frame times, delays and footprints of the whole window, under Xvfb, in a JVM started as the launcher starts it.
# The arguments choose among the parts listed at the end; all of them take about six minutes.
# Needs Xvfb, the jars and the test classes (mvn package -DskipTests), and 1.5 GB of temporary space.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/find-jdk.sh
. "$root/packaging/find-jdk.sh"
# shellcheck source=packaging/launch.sh
. "$root/packaging/launch.sh"
jdk=$(find_jdk)
lib=$root/app/target/lib javafx=$root/app/target/javafx cache=$root/app/target/cache
scratch=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1600x960x24 -noreset -nolisten tcp 3>"$scratch/display" 2>/dev/null &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT
until [[ -s $scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch
cd "$root/app"

set_options window
find_cache window
make_cache window
read -r -a extra <<<"${VERBSCOPE_JAVA_OPTIONS:-}"
with_tests() {
  # The heap is compacted at each full collection, so that its size can be read.
  "$jdk/bin/java" "${options[@]}" -XX:AOTCache="$aot" -XX:MarkSweepAlwaysCompactCount=1 ${extra[@]+"${extra[@]}"} \
    -cp "$class_path$(printf ':%s/target/test-classes' "$root"/{model,backends,app})" "$@"
}
bench() { with_tests "dev.verbscope.app.wiring.$1" "${@:2}"; }

# A little over 10M events.
long=$scratch/writes.yaml
cat >"$long" <<'YAML'
setup: {a: {}, b: {}}
ops:
  - {op: repeat, times: 18000, ops: [{op: post_send, side: a, opcode: RDMA_WRITE, length: 51200}, {op: run}]}
YAML

(($#)) || set -- devices events debugger bytes paste each open sources day idle
for part; do
  case $part in
    events) bench EventsBench "$long" ;;
    debugger) bench DebuggerBench "$long" ;;
    devices | sources | day | idle) bench LoadBench "$part" ;;
    bytes) bench BytesBench rings engine memory context ;;
    paste) bench BytesBench paste ;;
    each) bench EachViewBench "$root/testdata/rxe/scenarios/rc-lose-middle-packet.json" "$long" ;;
    open)
      with_tests dev.verbscope.backends.capture.pcap.LossyLink "$scratch/large.pcap" 1000000 16 0.001
      head -c 500M <(yes "$(cat "$root"/testdata/dumps/dmesg-two-with-noise.txt
        seq -f '[ 9.5] nvme nvme0: queue %g reconnected after 20 ms' 2000)") >"$scratch/large.log"
      for file in "$scratch"/large.*; do
        # Timed from the page cache, with no writing under way.
        sync "$file" && cat "$file" >/dev/null
        bench OpeningBench "$file"
      done
      ;;
    *) echo "there is no part '$part'" >&2 && exit 2 ;;
  esac
done
