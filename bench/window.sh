#!/usr/bin/env bash
# Frame times, delays and footprints of the whole window, with no display. The arguments choose among: devices, events,
# views, debugger, sources, day and idle; by default all run, which takes about a quarter of an hour.
# Needs the jars and the test classes (mvn package -DskipTests).
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/find-jdk.sh
. "$root/packaging/find-jdk.sh"
classes=${CLASSES:-$root/app/target/lib/*:$root/model/target/test-classes:$root/app/target/test-classes}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_STATE_HOME=$scratch
cd "$root/app"

# A little over 10M events.
long=$scratch/writes.yaml
cat >"$long" <<'YAML'
setup: {a: {}, b: {}}
ops:
  - {op: repeat, times: 18000, ops: [{op: post_send, side: a, opcode: RDMA_WRITE, length: 51200}, {op: run}]}
YAML

bench() {
  "$(find_jdk)/bin/java" -XX:+UseSerialGC -Xms48m -Xmn32m -XX:+UseCompactObjectHeaders \
    -XX:MarkSweepAlwaysCompactCount=1 -Dglass.platform=headless -Dprism.order=sw -cp "$classes" --module-path "$root/app/target/javafx" \
    --add-modules javafx.controls --enable-native-access=javafx.graphics,ALL-UNNAMED \
    --add-exports=javafx.base/com.sun.javafx.event=ALL-UNNAMED "dev.verbscope.app.wiring.$1" "${@:2}"
}

(($#)) || set -- devices events views debugger sources day idle
for part; do
  case $part in
    events) bench WindowBench "$long" ;;
    views) for each in rings engine memory context "$long"; do bench ViewsBench "$each"; done ;;
    debugger) bench DebuggerBench "$long" ;;
    *) bench WindowBench "$part" ;;
  esac
done
