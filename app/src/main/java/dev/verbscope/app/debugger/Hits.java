package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Mark;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** Finds where the breakpoints match, for their counts and for marks on the timeline bar. */
public final class Hits {
    /** More than this are not looked for. */
    public static final int MOST = 500;

    private record Found(List<Long> indices, long searchedTo, Optional<String> doubt) {}

    private final Workbench workbench;
    private final Latest searches;
    private final ObservableMap<String, Found> found = FXCollections.observableHashMap();

    private Hits(Workbench workbench) {
        this.workbench = workbench;
        searches = workbench.tasks().latest("Finding breakpoints");
        workbench.session().timelineProperty().subscribe(() -> {
            searches.cancel();
            found.clear();
        });
        // A rerun may be just as long as the run before it.
        workbench
                .session()
                .momentProperty()
                .map(now -> List.of(now.timeline(), now.end()))
                .subscribe(_ -> search());
        found.subscribe(this::mark);
        Breakpoints.of(workbench).all().subscribe(() -> {
            searches.cancel();
            mark();
            search();
        });
    }

    public static Hits of(Workbench workbench) {
        return workbench.shared(Hits.class, Hits::new);
    }

    /** Empty until the search has ended. */
    public Optional<List<Long>> at(Breakpoint breakpoint) {
        return Optional.ofNullable(found.get(breakpoint.text())).map(Found::indices);
    }

    /** Why a breakpoint that has no hits may be misspelt. */
    public Optional<String> doubt(Breakpoint breakpoint) {
        return Optional.ofNullable(found.get(breakpoint.text())).flatMap(Found::doubt);
    }

    public void onChange(Runnable listener) {
        found.subscribe(listener);
    }

    /** Searches each breakpoint's part of the timeline that has not been searched yet. */
    void search() {
        Timeline timeline = workbench.session().timeline();
        long end = timeline.end();
        var behind = new HashMap<Breakpoint, Found>();
        for (Breakpoint each : Breakpoints.of(workbench).all()) {
            Found known = found.getOrDefault(each.text(), new Found(List.of(), 0, Optional.empty()));
            if (known.searchedTo() < end && known.indices().size() < MOST) {
                behind.put(each, known);
            }
        }
        if (!behind.isEmpty()) {
            searches.request(
                    progress -> {
                        var next = new HashMap<String, Found>();
                        behind.forEach(
                                (each, known) -> next.put(each.text(), extend(timeline, each, known, end, progress)));
                        return next;
                    },
                    found::putAll);
        }
    }

    private static Found extend(Timeline timeline, Breakpoint breakpoint, Found known, long end, Progress progress) {
        var indices = new ArrayList<>(known.indices());
        Search.after(
                        timeline,
                        known.searchedTo() - 1,
                        Search.within(breakpoint.condition(), 0, end),
                        MOST - indices.size(),
                        progress)
                .forEach(event -> indices.add(event.index()));
        boolean firstLook = known.searchedTo() == 0 && indices.isEmpty();
        return new Found(
                indices, end, firstLook ? breakpoint.condition().doubt(timeline.stateAt(end - 1)) : known.doubt());
    }

    private void mark() {
        List<Mark> marks = Breakpoints.of(workbench).enabled().stream()
                .flatMap(each -> at(each).orElse(List.of()).stream()
                        .map(index -> new Mark(index, Severity.NOTICE, "Breakpoint: " + each.label())))
                .toList();
        workbench.session().marks().put("breakpoints", marks);
    }
}
