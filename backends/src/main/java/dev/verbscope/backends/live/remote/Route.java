package dev.verbscope.backends.live.remote;

import dev.verbscope.model.base.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How to run a script on another host.
 *
 * @param host the name that the user gave, which is only ever one whole argument
 * @param via the words of the user's own command, in which "{}" stands for the host; empty for ssh
 * @param program the name or path of Verbscope on that host
 */
public record Route(String host, List<String> via, String program) {
    /** ssh hands a name to the user's ProxyCommand as shell text, so even a quoted one must be harmless. */
    private static final Pattern HOST = Pattern.compile("[\\p{L}\\p{N}_\\[:][\\p{L}\\p{N}_.@:%/\\[\\]+=-]*");

    private static final Pattern PROGRAM = Pattern.compile("[\\w./][\\w./+@ -]*");
    private static final Pattern PIECE = Pattern.compile("\\G(?:\"([^\"]*)\"|'([^']*)'|([^\\s\"']+)|(\\s+))");

    public Route {
        if (!HOST.matcher(host).matches() || host.contains("@-")) {
            throw new InputException("'" + host
                    + "' is not a host name: one has letters, digits and . - _ @ : only, and no - at its start");
        } else if (!PROGRAM.matcher(program).matches()) {
            throw new InputException("'" + program + "' is not a plain path to a program");
        }
        via = List.copyOf(via);
    }

    /** Splits a command at spaces, except within quotes. No shell sees it. */
    public static List<String> words(String command) {
        var words = new ArrayList<String>();
        Matcher piece = PIECE.matcher(command + " ");
        StringBuilder word = null;
        int end = 0;
        while (piece.find()) {
            end = piece.end();
            if (piece.group(4) == null) {
                word = (word == null ? new StringBuilder() : word)
                        .append(piece.group(piece.group(1) != null ? 1 : piece.group(2) != null ? 2 : 3));
            } else if (word != null) {
                words.add(word.toString());
                word = null;
            }
        }
        if (end <= command.length()) {
            throw new InputException("a quote is not closed in: " + command);
        }
        return words;
    }

    /** @param mayAsk whether ssh may ask for a password, which it must not do again and again when reconnecting */
    List<String> command(String script, boolean mayAsk) {
        var command = new ArrayList<String>();
        if (via.isEmpty()) {
            command.addAll(List.of("ssh", "-T", "-x", "-a"));
            for (String option : List.of(
                    "ClearAllForwardings=yes",
                    // As a master, it would take the user's other sessions with it when it ends. One that exists is
                    // still used.
                    "ControlMaster=no",
                    "RemoteCommand=none",
                    "ConnectTimeout=15",
                    "ServerAliveInterval=5",
                    "ServerAliveCountMax=3")) {
                command.addAll(List.of("-o", option));
            }
            command.addAll(mayAsk ? List.of() : List.of("-o", "BatchMode=yes"));
            command.addAll(List.of("--", host, "exec sh -c '" + script + "'"));
        } else {
            via.forEach(word -> command.add(word.replace("{}", host)));
            command.addAll(List.of("sh", "-c", script));
        }
        return command;
    }
}
