#!/usr/bin/env bash
# How much longer each reader takes on ten times the input. Usage: bench/scaling.sh [WORD...], to pick rows by name.
# Needs the tests compiled (`mvn package`), 4 GiB of memory and 600 MB of temporary space.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/find-jdk.sh
. "$root/packaging/find-jdk.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A young generation that holds a whole run keeps the collector's steps out of the ratios.
XDG_CONFIG_HOME=$work "$(find_jdk)/bin/java" -XX:+UseSerialGC -Xms4g -Xmn2g -Xmx4g -XX:+AlwaysPreTouch \
  --enable-native-access=ALL-UNNAMED \
  -cp "$root/app/target/lib/*$(printf ":$root/%s/target/test-classes" model backends app)" \
  dev.verbscope.app.cli.ScalingBench "$work" "$@"
