#!/usr/bin/env bash
# What a refresh of 10,000 QPs costs: on replayed netlink bytes, and in the lab VM beside `rdma -j res show qp`.
# Needs the tests compiled (`mvn package`), gcc, libibverbs-dev and what packaging/rxe-vm needs.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

size() { stat -c %s /tmp/out.vsr 2>/dev/null || echo 0; }
refreshes() {
  local before
  for _ in $(seq "$1"); do
    before=$(size)
    while [[ $(size) == "$before" ]]; do kill -0 "$recorder" && sleep 0.5 || exit 1; done
  done
}

warm_recorder() {
  rm -f /tmp/out.vsr
  "$root/verbscope" record /tmp/out.vsr "$@" &
  recorder=$!
  refreshes 8
}

# Prints the user and system seconds that the recorder takes over some refreshes, and the seconds that pass.
measure() {
  local before
  before="$(cut -d' ' -f14,15 "/proc/$recorder/stat") $(date +%s)"
  refreshes "$1"
  echo "$before $(cut -d' ' -f14,15 "/proc/$recorder/stat") $(date +%s)" |
    awk '{ print ($4 - $1) / 100, ($5 - $2) / 100, $6 - $3 }'
}

if [[ ${1:-} == guest ]]; then
  ./workload 10000 >/tmp/ready &
  until [[ -s /tmp/ready ]]; do sleep 1; done
  # The two take turns, since the emulator's speed follows the load on its host.
  TIMEFORMAT='rdma -j res show qp: %3U s user, %3S s system'
  warm_recorder --interval 2s
  for _ in 1 2 3 4 5; do
    time rdma -j res show qp >/dev/null
    refreshes 1
    measure 5 | awk '{ printf "a refresh:           %.3f s user, %.3f s system\n", $1 / 5, $2 / 5 }'
  done
  kill $recorder
  wait $recorder || true
  warm_recorder
  measure 12 | awk '{ printf "by default: %.1f%% of a core\n", 100 * ($1 + $2) / $3 }'
  exit 0
fi

# shellcheck source=packaging/find-jdk.sh
. "$root/packaging/find-jdk.sh"
JAVA_HOME=$(find_jdk)
export JAVA_HOME
"$root/verbscope" --version >/dev/null
"$JAVA_HOME/bin/java" -XX:+UseSerialGC -Xms48m -Xmn32m -XX:+UseCompactObjectHeaders --enable-native-access=ALL-UNNAMED \
  -cp "$root/app/target/lib/*:$root/backends/target/test-classes" dev.verbscope.backends.live.netlink.RefreshBenchmark

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
gcc -o workload "$root/app/src/test/resources/lab/workload.c" -libverbs
"$root/packaging/rxe-vm" -t 900 -m 3072 -- "$root/bench/live.sh" guest
