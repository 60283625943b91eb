package dev.verbscope.backends.live.remote;

import dev.verbscope.backends.capture.tool.SysfsFacts;
import dev.verbscope.backends.live.watch.Wishes;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The one line of POSIX shell that runs on the other host. It holds no single quote or backslash, so that any
 * login shell passes it on whole. It starts with a command that does nothing: a user's command that joins its
 * arguments, as ssh does, then runs {@code sh -c true} and the rest in the login shell, with the same result.
 */
final class RemoteScript {
    /** Each of these is a line of its own. A recording follows the first; the others frame the tools' output. */
    static final String RECORDING = "@verbscope-recording";

    static final String TOOLS = "@verbscope-tools";
    static final String FACTS_END = "@verbscope-facts";
    static final String GAVE_UP = "@verbscope-gave-up";
    static final String LOOK_END = "@verbscope-look";

    /** On standard error. What came before it is the login's banner, and no reason for a later failure. */
    static final String LOGGED_IN = "@verbscope-logged-in";

    /** Sleeping this many times as long as a look took keeps the tools under a twentieth of a core. */
    private static final int REST = 19;

    private static final int LOOKS_BETWEEN_FACTS = 60;

    private RemoteScript() {}

    /** {@code program} is empty to use the tools whatever is installed. */
    static String of(String program, Wishes wishes) {
        String recording = "if command -v \"%s\" >/dev/null 2>&1; then echo; echo %s; exec \"%s\" record - %s; fi; "
                .formatted(program, RECORDING, program, String.join(" ", wishes.options()));
        return "true; echo " + LOGGED_IN + " >&2; PATH=\"$PATH:/usr/local/bin:/usr/sbin:/sbin:$HOME/.local/bin\"; "
                + (program.isEmpty() ? "" : recording) + tools(wishes);
    }

    private static String tools(Wishes wishes) {
        long centiseconds =
                Math.max(1, (wishes.interval().isZero() ? Wishes.USUAL_INTERVAL : wishes.interval()).toMillis() / 10);
        String facts = "ibv_devinfo -v 2>/dev/null; for d in $S/*; do p=\"$d/ports/*\"; grep -sH . "
                + paths("$d/", SysfsFacts.DEVICE_FILES)
                + "; grep -sHv \":0000:0000:0000:0000$\" $p/gids/*; "
                + "grep -sH . $p/gid_attrs/types/* $p/gid_attrs/ndevs/*; grep -sHv 0x0000 $p/pkeys/*; done; ";
        String look = "grep -sH . " + paths("$S/*/ports/*/", SysfsFacts.PORT_FILES)
                + " $S/*/ports/*/counters*/* $S/*/*_counters/* $H; "
                + "[ -z \"$R\" ] || [ ! -d $S ] || "
                + rdma(
                        "",
                        "system dev link res statistic \"res show qp\" \"res show cq\" \"res show mr\" \"res show pd\" \"res show cm_id\" \"res show ctx\"");
        // An entry with thousands of QPs fits into no netlink reply, and rdma then spins for ever.
        String risky = "if [ -n \"$Q\" ] && [ -d $S ]; then y=$(" + rdma("$T ", "\"statistic qp\" \"res show srq\"")
                + "); if [ $? -lt 124 ]; then echo; echo \"$y\"; else Q=; read a x </proc/uptime; fi; fi; [ \"$Q\" = \"$R\" ] || { echo; echo "
                + GAVE_UP + "; }";
        return String.join(
                "; ",
                "S=/sys/class/infiniband; R=$(command -v rdma); H=; [ -n \"$R\" ] || H=\"$S/*/ports/*/hw_counters/*\"; n=0; seen=",
                "Q=$R; T=$(command -v timeout); T=${T:+$T 5}",
                "echo; echo " + TOOLS,
                // A device that is added again under its old name has a new inode.
                "while true; do now=$(ls -di $S/* 2>/dev/null)",
                "if [ $n = 0 ] || [ ! \"$now\" = \"$seen\" ]; then seen=$now; [ ! -d $S ] || { " + facts
                        + "}; echo; echo " + FACTS_END + "; fi",
                "read a x </proc/uptime",
                look,
                risky,
                "echo; echo " + LOOK_END + " || exit",
                "read b x </proc/uptime",
                "t=$(((${b%.*}${b#*.} - ${a%.*}${a#*.}) * " + (wishes.interval().isZero() ? REST : 0) + ")); [ $t -gt "
                        + centiseconds + " ] || t=" + centiseconds,
                "sleep $((t / 100)).$((t / 10 % 10))$((t % 10)); n=$(((n + 1) % " + LOOKS_BETWEEN_FACTS + ")); done");
    }

    private static String rdma(String prefix, String commands) {
        return "for c in " + commands + "; do echo $c; done | " + prefix + "rdma -f -j -dd -b - 2>/dev/null";
    }

    private static String paths(String folder, List<String> files) {
        return files.stream().map(file -> folder + file).collect(Collectors.joining(" "));
    }
}
