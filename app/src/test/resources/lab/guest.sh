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

over_ssh() {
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
    -o "SetEnv JAVA_HOME=$JAVA_HOME" &
  local sshd=$!
  await listening 2222

  keep ssh-tools "$verbscope" snapshot --json --ssh lab --remote-program not-installed
  "$verbscope" record /tmp/ssh.vsr --ssh lab --interval 500ms &
  local recorder=$!
  refreshes /tmp/ssh.vsr
  # shellcheck disable=SC2046
  kill -KILL $(</proc/$sshd/task/$sshd/children)
  refreshes /tmp/ssh.vsr
  kill -TERM $recorder
  wait $recorder
  cp /tmp/ssh.vsr .
  kill $sshd
  umount /etc/passwd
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

pingpong
workload
scenarios
