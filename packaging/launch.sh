# shellcheck shell=bash
# Starts the JVM, for the checkout and the packages alike. The caller sets these, then calls `launch "$@"`:
#   jdk     the Java home
#   lib     the folder of jars
#   javafx  the folder of JavaFX's jars, "linked" if the runtime has the modules, or "" if this build has no window
#   cache   the folder for start-up caches; the user's own cache folder is used where that cannot be written

# Whether a command line needs the window. Commands that do not are started without JavaFX.
wants_window() {
  local argument
  for argument; do
    case $argument in
      -h | --help | --version) return 1 ;;
      --debug) ;;
      run | decode | layouts | encode | rss | diff | explain | export | snapshot | record | completion) return 1 ;;
      *) return 0 ;;
    esac
  done
}

# Whether this is the lab VM, whose root is the host's over 9p and whose CPU is emulated.
in_lab_vm() {
  local point type
  [[ -r /proc/mounts ]] || return 1
  while read -r _ point type _; do
    [[ $point == / && $type == 9p ]] && return 0
  done </proc/mounts
  return 1
}

# Sets `options` and `class_path` for "window" or "commands", and `rehearsal` to the options that only the making of its
# cache adds. A start-up cache is only valid with the options that made it.
set_options() {
  rehearsal=()
  options=(-XX:+UseSerialGC -Xms48m -Xmn32m -XX:+UseCompactObjectHeaders -XX:-UsePerfData
    -Xlog:disable -Xlog:all=warning:stderr '-Xlog:aot*=off,cds*=off:stderr'
    # Cached machine code would crash on another CPU: in the lab VM, or from a shared home folder.
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching)
  # Ours come first, since resources are looked for in each jar in turn.
  local classes IFS=: jars=("$lib"/v*.jar "$lib"/[!v]*.jar)
  class_path=${jars[*]}
  options+=(-cp "$class_path")
  if [[ $1 == commands || -z $javafx ]]; then
    options+=(--enable-native-access=ALL-UNNAMED)
    return
  fi
  if [[ $javafx != linked ]]; then
    jars=("$javafx"/*.jar)
    options+=(--module-path "${jars[*]}")
  fi
  options+=(--add-modules javafx.controls --enable-native-access=javafx.graphics,ALL-UNNAMED)
  # A heap that starts small grows by full collections, each of which stops the window. Untouched, the room is free.
  options+=(-Xms160m -Xmn48m)
  # The JVM compiles a method at once, and in the way that the rehearsal did. For the toolkit and the views that is to
  # be the quick compiler, with no profiling: their time is spread over thousands of methods, which would otherwise run
  # instrumented while the optimising compiler took a core. Engines and readers are left out, to be optimised as usual.
  rehearsal=(-XX:TieredStopAtLevel=1 -XX:CompileCommand=quiet)
  for classes in dev.verbscope.model dev.verbscope.backends; do
    rehearsal+=("-XX:CompileCommand=exclude,$classes.*::*")
  done
}

# Sets `aot` to where the start-up cache for "window" or "commands" is, or else to where it can be made.
# A stale cache would silently run old classes, so its name is a checksum of all that it depends on. The folder of the
# jars is left out of that, since a package is moved with its caches.
find_cache() {
  local sum folder own=${XDG_CACHE_HOME:-${HOME:-}/.cache}/verbscope
  sum=$(cat - "$jdk/release" "$lib"/verbscope-*.jar <<<"${options[*]//"$lib"/}" | cksum)
  for folder in "$cache" "$own"; do
    aot=$folder/$1-${sum%% *}.aot
    [[ ! -e $aot ]] || return 0
  done
  for folder in "$cache" "$own"; do
    aot=$folder/$1-${sum%% *}.aot
    if mkdir -p "$folder" 2>/dev/null && [[ -w $folder ]]; then return; fi
  done
  aot=
}

# Makes the cache that `aot` names, unless another launch is making it. It appears whole or not at all.
make_cache() (
  local folder=${aot%/*} draft
  exec 9>"$folder/$1.lock"
  if command -v flock >/dev/null; then flock --nonblock 9 || exit 0; fi
  [[ ! -e $aot ]] || exit 0
  rm -rf "$folder/$1"-*
  draft=$(mktemp -d "$folder/$1-draft.XXXXXX")
  trap 'rm -rf "$draft"' EXIT
  XDG_CONFIG_HOME=$draft XDG_STATE_HOME=$draft "$jdk/bin/java" "${options[@]}" ${rehearsal[@]+"${rehearsal[@]}"} \
    -XX:AOTCacheOutput="$draft/aot" dev.verbscope.app.Rehearsal "$1" "$draft" </dev/null &>"$folder/$1.log" || {
    # An empty cache records a failure, so that every later start does not pay for it again. A signal is no failure.
    (($? < 128)) || exit 0
    : >|"$draft/aot"
  }
  : >>"$draft/aot"
  chmod 644 "$draft/aot"
  mv "$draft/aot" "$aot"
)

# Makes every cache that this build uses, side by side.
make_caches() {
  local kind options class_path rehearsal aot
  for kind in commands ${javafx:+window}; do
    set_options "$kind"
    find_cache "$kind"
    [[ -z $aot ]] || make_cache "$kind" &
  done
  wait
}

# Under emulation, compiling costs more than it saves, except for the loops over thousands of live QPs.
spare_the_emulator() {
  local classes
  if [[ $1 != record && $1 != snapshot ]] || ! [[ $(rdma resource 2>/dev/null) =~ \ qp\ [0-9]{4} ]]; then
    options+=(-Xint)
    return
  fi
  options+=(-XX:TieredStopAtLevel=1 -XX:-AOTReplayTraining -XX:CompileCommand=quiet)
  for classes in 'dev.verbscope.*' 'java.util.HashMap*' 'java.util.LinkedHashMap*' java.util.Arrays \
    jdk.internal.util.ArraysSupport 'java.lang.String*'; do
    options+=("-XX:CompileCommand=compileonly,$classes::*")
  done
}

launch() {
  local kind=commands options class_path rehearsal aot extra
  if [[ -n $javafx ]] && wants_window "$@"; then kind=window; fi
  # Java spells file names in the locale's encoding, which in the C locale is ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
  # GTK would load 60 MiB of OpenGL drivers to choose a visual that JavaFX does not use.
  [[ $kind != window ]] || export GDK_GL=${GDK_GL:-disable}
  set_options $kind
  find_cache $kind
  # A failure is remembered for a day only, since its cause may pass, as a full disk does.
  if [[ -e $aot && ! -s $aot ]]; then find "$aot" -mtime +0 -delete 2>/dev/null || true; fi
  if [[ -n $aot && ! -e $aot ]] && ! in_lab_vm; then
    if [[ $kind == window && ${1:-} != screenshot ]]; then
      # Nobody waits for this one. In a process group of its own, it outlives a window that is closed early.
      (set -m; make_cache $kind </dev/null &>/dev/null &)
    else
      [[ ! -t 2 ]] || echo "verbscope: preparing a start-up cache; this happens once" >&2
      make_cache $kind || true
    fi
  fi
  [[ ! -s $aot ]] || options+=(-XX:AOTCache="$aot")
  # The rehearsal's profile mixes every kind of run, so code compiled for the scenario at hand is faster. Raising the
  # thresholds has the optimising compiler do what every packet needs before what start-up and each request do.
  [[ ${1:-} != run ]] || options+=(-XX:-AOTReplayTraining -XX:Tier4InvocationThreshold=20000
    -XX:Tier4MinInvocationThreshold=5000 -XX:Tier4CompileThreshold=50000 -XX:Tier4BackEdgeThreshold=500000)
  if in_lab_vm; then spare_the_emulator "${1:-}"; fi
  read -r -a extra <<<"${VERBSCOPE_JAVA_OPTIONS:-}"
  exec "$jdk/bin/java" "${options[@]}" ${extra[@]+"${extra[@]}"} dev.verbscope.app.Verbscope "$@"
}
