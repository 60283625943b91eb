package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.timeline.condition.Watch;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One source's breakpoints and watches. Those of a file are kept between runs. */
public final class Breakpoints {
    private final ObservableList<Breakpoint> all = FXCollections.observableArrayList();
    private final ObservableList<String> watches = FXCollections.observableArrayList();
    private final Workbench workbench;
    private Runnable prompt = () -> {};

    private Breakpoints(Workbench workbench) {
        this.workbench = workbench;
        workbench.session().fileProperty().subscribe(file -> {
            if (file != null && all.isEmpty() && watches.isEmpty()) {
                workbench.settings().get(key(file)).ifPresent(this::restore);
            }
        });
        all.subscribe(this::store);
        watches.subscribe(this::store);
    }

    public static Breakpoints of(Workbench workbench) {
        return workbench.shared(Breakpoints.class, Breakpoints::new);
    }

    public ObservableList<Breakpoint> all() {
        return all;
    }

    /** The texts of the watches, each of which parses. */
    public ObservableList<String> watches() {
        return watches;
    }

    /** Takes the keyboard to where a condition is typed, with its completion and its errors in place. */
    void ask() {
        workbench.reveal("breakpoints");
        prompt.run();
    }

    public void setPrompt(Runnable focus) {
        prompt = focus;
    }

    /** Adds a breakpoint, in place of any with the same text. */
    public void add(Breakpoint breakpoint) {
        int at = all.stream().map(Breakpoint::text).toList().indexOf(breakpoint.text());
        if (at < 0) {
            all.add(breakpoint);
        } else {
            all.set(at, breakpoint);
        }
    }

    /** Throws {@code ConditionException} if the text is no expression. */
    public void watch(String text) {
        Watch.parse(text);
        if (!watches.contains(text.strip())) {
            watches.add(text.strip());
        }
    }

    public Optional<Breakpoint> onLine(long line) {
        return all.stream().filter(each -> each.line() == line).findFirst();
    }

    public void toggleLine(long line) {
        onLine(line).ifPresentOrElse(all::remove, () -> add(Breakpoint.at(line)));
    }

    /** Keeps line breakpoints on their lines as the text is edited. A line that maps to 0 is gone. */
    public void moveLines(LongUnaryOperator newLine) {
        var moved = new LinkedHashSet<Breakpoint>();
        for (Breakpoint each : all) {
            long line = each.line() == 0 ? 0 : newLine.applyAsLong(each.line());
            if (each.line() == 0) {
                moved.add(each);
            } else if (line > 0) {
                moved.add(Breakpoint.at(line).withEnabled(each.enabled()));
            }
        }
        if (!List.copyOf(moved).equals(all)) {
            all.setAll(moved);
        }
    }

    public List<Breakpoint> enabled() {
        return all.stream().filter(Breakpoint::enabled).toList();
    }

    private static String key(Path file) {
        return "breakpoints." + file.toAbsolutePath().normalize();
    }

    private void store() {
        Path file = workbench.session().fileProperty().get();
        if (file == null) {
            return;
        }
        String text = Stream.concat(
                        all.stream().map(each -> (each.enabled() ? "on " : "off ") + each.line() + " " + each.text()),
                        watches.stream().map(each -> "watch 0 " + each))
                .collect(Collectors.joining("\n"));
        if (text.isEmpty()) {
            workbench.settings().remove(key(file));
        } else {
            workbench.settings().put(key(file), text);
        }
    }

    private void restore(String stored) {
        for (String entry : stored.lines().toList()) {
            String[] parts = entry.split(" ", 3);
            try {
                if (parts.length == 3 && parts[0].equals("watch")) {
                    watch(parts[2]);
                } else if (parts.length == 3) {
                    long line = Long.parseLong(parts[1]);
                    add((line > 0 ? Breakpoint.at(line) : Breakpoint.when(parts[2]))
                            .withEnabled(parts[0].equals("on")));
                }
            } catch (InputException | NumberFormatException damaged) {
                // As with any damaged setting, the rest still count.
            }
        }
    }
}
