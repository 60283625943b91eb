#!/bin/bash
# Runs inside the lab VM, and leaves in the current folder what the tests then look at: guest.sh CHECKOUT all|some
# Standard output is a recording of ibv_rc_pingpong. Nothing here waits for a fixed time.
set -u
checkout=$1 extent=$2
verbscope=$checkout/verbscope
tracing=/sys/kernel/tracing

# Waits for a condition. After five minutes it gives up, and the test that needs the result fails.
await() {
  local limit=$((SECONDS + 300))
  until "$@"; do
    ((SECONDS < limit)) || { echo "gave up waiting for: $*" >&2; return 1; }
    sleep 0.3
  done
}
size_is_not() { [[ -e $1 && $(stat -c %s "$1") != "$2" ]]; }
# Waits until a recording has been written to a few more times, so that a whole refresh lies between.
refreshes() { for _ in 1 2 3 4; do await size_is_not "$1" "$(stat -c %s "$1" 2>/dev/null)" || return; done; }
qps_in() { (($(rdma res show qp | grep -c "type RC state $1") >= $2)); }
listening() { ss -Hltn "sport = $1" | grep -q .; }
no_trace_of_ours() { ! grep -q verbscope_ $tracing/kprobe_events && ! compgen -G "$tracing/instances/verbscope_*"; }
not() { ! "$@"; }
gone() { [[ ! -e /proc/$1 ]]; }
listed() { rdma dev show "$1" &>/dev/null; }
ours() { grep -lsaE 'dev[.]verbscope|@verbscope[-]look' /proc/[0-9]*/cmdline | grep .; }
# What is still there of Verbscope, on either end of a connection, once it has had its time to go.
leftovers() { { await not ours && await no_trace_of_ours; } >/dev/null || { ours; ls $tracing/instances; }; }
# The threads, children, sockets and pipes of a process. Files that it reads for a moment are left out.
holdings() {
  cat /proc/"$1"/task/*/comm | grep -cE '^(load|follow|errors|silence|end) '
  cat /proc/"$1"/task/*/children | wc -w
  find /proc/"$1"/fd -lname 'socket:*' -o -lname 'pipe:*' -o -lname '/dev/infiniband/*' -o -lname '*/mem' | wc -l
}

# Runs a command, and keeps its output, errors and status as NAME.out, NAME.err and NAME.status.
keep() {
  local name=$1
  shift
  "$@" >"$name.out" 2>"$name.err"
  echo $? >"$name.status"
}

pingpong() {
  nice -n 19 ibv_rc_pingpong -d rxe1 -g 1 -e -n 100000000 >&2 &
  local server=$!
  await listening 18515
  nice -n 19 ibv_rc_pingpong -d rxe0 -g 1 -e -n 100000000 localhost >&2 &
  local client=$!
  await qps_in RTS 2
  "$verbscope" record - --interval 500ms > >(tee /tmp/pingpong.vsr) &
  local recorder=$!
  refreshes /tmp/pingpong.vsr
  kill -TERM $recorder
  wait $recorder

  kill -STOP $server $client
  keep snapshot "$verbscope" snapshot --json --keys
  for kind in qp cq mr pd; do rdma -j res show $kind >rdma-$kind.json; done
  rdma -j statistic >rdma-statistic.json
  ibv_devinfo -v >devinfo.txt
  [[ $extent != all ]] || over_ssh
  kill -KILL $server $client
}

start_sshd() {
  mkdir -p /tmp/home/.ssh /tmp/home/.local/bin /run/sshd
  ln -s "$verbscope" /tmp/home/.local/bin/verbscope
  printf '%s\n' 'root:*:0:0::/tmp/home:/bin/bash' 'sshd:*:65534:65534::/run/sshd:/bin/false' >/tmp/passwd
  mount --bind /tmp/passwd /etc/passwd
  ssh-keygen -q -t ed25519 -N '' -f /tmp/host_key
  ssh-keygen -q -t ed25519 -N '' -f /tmp/home/.ssh/id_ed25519
  cp /tmp/home/.ssh/{id_ed25519.pub,authorized_keys}
  echo "[127.0.0.1]:2222 $(</tmp/host_key.pub)" >/tmp/home/.ssh/known_hosts
  printf '%s\n' 'Host lab' 'HostName 127.0.0.1' 'Port 2222' >/tmp/home/.ssh/config
  echo 'echo A greeting that is no part of any recording' >/tmp/home/.bashrc
  /usr/sbin/sshd -D -f /dev/null -h /tmp/host_key -o ListenAddress=127.0.0.1:2222 -o StrictModes=no \
    -o "SetEnv JAVA_HOME=$JAVA_HOME" >&2 &
  sshd=$!
  await listening 2222
}

sessions() { cat "/proc/$sshd/task/$sshd/children"; }
gaps() { (($(grep -c 'No connection' "$1") >= $2)); }

over_ssh() {
  start_sshd
  keep ssh-tools "$verbscope" snapshot --json --ssh lab --remote-program not-installed
  "$verbscope" record /tmp/ssh.vsr --ssh lab --trace --interval 500ms 2>ssh.err &
  local recorder=$!
  refreshes /tmp/ssh.vsr
  # shellcheck disable=SC2046
  kill -KILL $(sessions)
  refreshes /tmp/ssh.vsr
  # shellcheck disable=SC2046
  kill -STOP $(sessions) && await gaps ssh.err 2 && kill -CONT $(sessions)
  refreshes /tmp/ssh.vsr
  kill -TERM $recorder
  wait $recorder
  cp /tmp/ssh.vsr .
  leftovers >ssh.left
}

workload() {
  # What a crash would leave, and someone else's probe.
  mkdir $tracing/instances/verbscope_4000000_1
  echo 'p:verbscope_4000000_1/check ib_modify_qp_is_ok' >>$tracing/kprobe_events
  echo 'p:theirs/probe ib_modify_qp_is_ok' >>$tracing/kprobe_events

  ./workload >workload.jsonl &
  local workload=$!
  await grep -q brief workload.jsonl
  keep no-rights setpriv --bounding-set=-all "$verbscope" snapshot --rings rxe1/17,rxe1/18
  "$verbscope" record /tmp/workload.vsr --trace --rings all --interval 500ms &
  local recorder=$!
  await test -s /tmp/workload.vsr
  touch /tmp/go
  await grep -q posted workload.jsonl
  ip link add spare type veth peer name spare-end
  rdma link add rxe2 type rxe netdev spare
  refreshes /tmp/workload.vsr
  rdma link delete rxe2
  refreshes /tmp/workload.vsr
  kill -KILL $recorder
  await no_trace_of_ours >&2
  { cat $tracing/kprobe_events; ls $tracing/instances; } >tracefs.txt
  stat -c %a /tmp/workload.vsr >workload.mode
  cp /tmp/workload.vsr .
  touch /tmp/poll
  wait $workload
}

scenarios() {
  local files
  mapfile -t files <scenarios.txt
  keep scenarios "$verbscope" run --device rxe0,rxe1 --check --json "${files[@]}"
  [[ $extent != all ]] || keep device-run "$verbscope" run --device rxe0 --check --record device.vsr \
    "$checkout/testdata/rxe/scenarios/rc-write-bad-rkey.json"
}

# Takes away, under the eyes of a local and a remote recorder, both devices, the watched process and the connection.
faults() {
  rm /tmp/go
  ./workload >faults.jsonl &
  local workload=$!
  await grep -q brief faults.jsonl
  # One after the other, since a recorder at work leaves little of the one CPU to a JVM that is starting.
  "$verbscope" record /tmp/local.vsr --trace --rings all --interval 1s 2>local.err &
  local here=$!
  await test -s /tmp/local.vsr
  "$verbscope" record /tmp/tools.vsr --ssh lab --remote-program not-installed --interval 1s 2>tools.err &
  local there=$!
  both() {
    refreshes /tmp/local.vsr &
    refreshes /tmp/tools.vsr
    wait $!
  }
  await test -s /tmp/tools.vsr
  holdings $there >tools.before

  # These wait for the workload, which has the devices open.
  rdma link delete rxe0 &
  local first=$!
  # In turn: rdma looks a name up in a list that skips a device if another goes just then.
  await not listed rxe0
  rdma link delete rxe1 &
  local second=$!
  await not listed rxe1
  both &
  keep removing "$verbscope" snapshot --json
  wait $!
  kill -KILL $workload
  wait $first $second
  for i in 0 1; do rdma link add rxe$i type rxe netdev veth$i; done

  ./workload >faults.jsonl &
  workload=$!
  await grep -q brief faults.jsonl
  both
  kill -KILL $workload
  both
  holdings $here >local.before

  # Replaced between two looks.
  kill -STOP $here
  rdma link delete rxe0 && rdma link add rxe0 type rxe netdev veth0
  kill -CONT $here
  refreshes /tmp/local.vsr
  holdings $here >local.after
  kill -TERM $here

  local stalled client
  stalled=$(sessions) client=$(cat /proc/$there/task/*/children)
  # shellcheck disable=SC2086
  { kill -STOP $stalled && await gone $client && refreshes /tmp/tools.vsr && kill -CONT $stalled; }
  holdings $there >tools.after

  # The host goes for good.
  local before
  before=$(grep -c 'No connection' tools.err)
  # shellcheck disable=SC2046
  kill -KILL $sshd $(sessions)
  await gaps tools.err $((before + 1))
  kill -TERM $there
  wait $here $there
  leftovers >faults.left
  cp /tmp/{local,tools}.vsr .
}

run_loses_its_device() {
  cat >endless.yaml <<'END'
setup:
  a: {mrs: [{length: 64}], cap: {max_send_wr: 3, max_recv_wr: 3}, send_cq: 3, recv_cq: 3}
  b: {mrs: [{length: 64}], cap: {max_send_wr: 3, max_recv_wr: 3}, send_cq: 3, recv_cq: 3}
ops: [{op: repeat, times: 1000000, ops: [{op: post_recv, side: b}, {op: post_send, side: a}, {op: run}]}]
END
  keep removed "$verbscope" run endless.yaml --device rxe0,rxe1 --record removed.vsr &
  local run=$!
  received() { (($(</sys/class/infiniband/rxe1/ports/1/hw_counters/rdma_recvs) > 1)); }
  await received
  # This returns only once the run has let go of the device.
  rdma link delete rxe1
  wait $run
  rdma res show qp >removed.qps
}

pingpong
workload
scenarios
[[ $extent != all ]] || { faults; run_loses_its_device; } >&2
