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

# Sets `options` for "window" or "commands". A start-up cache is only valid with the options that made it.
set_options() {
  options=(-XX:+UseSerialGC -Xms48m -Xmn32m -XX:+UseCompactObjectHeaders -XX:-UsePerfData
    -Xlog:disable -Xlog:all=warning:stderr '-Xlog:aot*=off,cds*=off:stderr'
    # Cached machine code would crash on another CPU: in the lab VM, or from a shared home folder.
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching)
  local IFS=: jars=("$lib"/*.jar)
  options+=(-cp "${jars[*]}")
  if [[ $1 == commands || -z $javafx ]]; then
    options+=(--enable-native-access=ALL-UNNAMED)
    return
  fi
  [[ $javafx == linked ]] || options+=(--module-path "$javafx")
  # JavaFX keeps a closed source's images by soft references, which by default outlive it by many minutes.
  options+=(-XX:SoftRefLRUPolicyMSPerMB=20)
  # Replaying the rehearsal's profiles would have the compiler take a core while the window opens.
  options+=(-XX:-AOTReplayTraining --add-modules javafx.controls --enable-native-access=javafx.graphics,ALL-UNNAMED
    --add-exports=javafx.base/com.sun.javafx.event=ALL-UNNAMED)
}

# Sets `aot` to the start-up cache for "window" or "commands", making it if need be. It stays empty if there is none.
# A stale cache would silently run old classes, so its name is a checksum of all that it depends on.
find_cache() {
  local kind=$1 sum folder draft own=${XDG_CACHE_HOME:-${HOME:-}/.cache}/verbscope
  aot=
  sum=$({ echo "$jdk ${options[*]}"; cat "$jdk/release" "$lib"/verbscope-*.jar; } | cksum)
  for folder in "$cache" "$own"; do
    if [[ -e $folder/$kind-${sum%% *}.aot ]]; then
      [[ ! -s $folder/$kind-${sum%% *}.aot ]] || aot=$folder/$kind-${sum%% *}.aot
      return
    fi
  done
  in_lab_vm && return
  for folder in "$cache" "$own"; do
    mkdir -p "$folder" 2>/dev/null && [[ -w $folder ]] || continue
    [[ ! -t 2 ]] || echo "verbscope: preparing a start-up cache; this happens once" >&2
    draft=$(mktemp -d "$folder/draft.XXXXXX") || return 0
    # An empty cache records a failure, so that every later start does not pay for it again.
    if XDG_CONFIG_HOME=$draft XDG_STATE_HOME=$draft "$jdk/bin/java" "${options[@]}" -XX:AOTCacheOutput="$draft/aot" \
      dev.verbscope.app.Rehearsal "$kind" "$draft" </dev/null &>"$folder/$kind.log" && [[ -s $draft/aot ]]; then
      aot=$folder/$kind-${sum%% *}.aot
    else
      : >|"$draft/aot"
    fi
    rm -f "$folder/$kind"-*.aot
    chmod 644 "$draft/aot"
    mv "$draft/aot" "$folder/$kind-${sum%% *}.aot"
    rm -rf "$draft"
    return
  done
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
  local kind=commands options aot extra
  if [[ -n $javafx ]] && wants_window "$@"; then kind=window; fi
  # Java spells file names in the locale's encoding, which in the C locale is ASCII.
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac
  set_options $kind
  find_cache $kind || true
  [[ -z $aot ]] || options+=(-XX:AOTCache="$aot")
  if in_lab_vm; then spare_the_emulator "${1:-}"; fi
  read -r -a extra <<<"${VERBSCOPE_JAVA_OPTIONS:-}"
  exec "$jdk/bin/java" "${options[@]}" ${extra[@]+"${extra[@]}"} dev.verbscope.app.Verbscope "$@"
}
