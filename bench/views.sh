#!/usr/bin/env bash
# Rings, Context, Memory and Stats in the whole window, with no display. Each part has a JVM of its own.
# Needs the jars and the test classes (mvn package -DskipTests).
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=packaging/find-jdk.sh
. "$root/packaging/find-jdk.sh"
built=$root/app/target
classes=${CLASSES:-$built/classes:$built/test-classes:$root/model/target/test-classes:$built/lib/*}
cd "$root"
[ $# -gt 0 ] || set -- rings engine memory context stats
for part in "$@"; do
  "$(find_jdk)/bin/java" -XX:+UseSerialGC -Dglass.platform=headless -Dprism.order=sw \
    -p "$built/javafx" --add-modules javafx.controls --enable-native-access=javafx.graphics,ALL-UNNAMED \
    --add-exports=javafx.base/com.sun.javafx.event=ALL-UNNAMED \
    -cp "$classes" dev.verbscope.app.wiring.ViewsBench "$part"
done
