# shellcheck shell=bash
# Defines find_jdk, which prints the home of a JDK 25 or newer, or says how to get one and fails.

is_new_jdk() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      ((BASH_REMATCH[1] >= 25))
      return
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  local home on_path
  on_path=$(command -v javac) && on_path=$(readlink -f "$on_path")
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/lib64/jvm/* /opt/*jdk* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if [[ -n $home ]] && is_new_jdk "$home"; then
      echo "$home"
      return
    fi
  done
  echo "verbscope: needs a JDK 25 or newer, and found none. Install one (openjdk-25-jdk where your" >&2
  echo "distribution has it, or Temurin from https://adoptium.net), or set JAVA_HOME to it." >&2
  return 2
}
