package dev.verbscope.backends.capture.tool;

import dev.verbscope.model.timeline.ObjectId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads sysfs as {@code grep -r} prints it: a path under /sys/class/infiniband, a colon, and the contents. */
final class SysfsLines implements LineReader {
    private static final Pattern LINE =
            Pattern.compile("(?:\\S{0,1000}/)?infiniband/([^/\\s]{1,64}+)/++([\\w/.]{1,200}+)\\s*+(:|=|!|->)(.*)");

    private final Rounds rounds;

    SysfsLines(Rounds rounds) {
        this.rounds = rounds;
    }

    @Override
    public boolean accept(String line) {
        Matcher file = LINE.matcher(line);
        if (line.startsWith("/sys/class/infiniband_verbs/")) {
            return true;
        } else if (!line.contains("infiniband/") || !file.matches()) {
            return false;
        }
        if (file.group(3).equals(":") || file.group(3).equals("=")) {
            ObjectId device = rounds.device(file.group(1));
            if (!file.group(2).endsWith("uevent")) {
                rounds.begin(file.group(2), device);
            }
            SysfsFacts.add(rounds.inventory(), device, file.group(2), file.group(4));
        }
        return true;
    }

    @Override
    public void end() {}
}
