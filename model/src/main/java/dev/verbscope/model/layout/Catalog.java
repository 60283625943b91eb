package dev.verbscope.model.layout;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.UserFolders;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Layout.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The layouts that can be named: the user's own first, then the built-in ones. Safe to use from any thread. */
public final class Catalog {
    private static final Duration WATCH_PERIOD = Duration.ofMillis(300);
    private static final Map<String, Layout> BUILT_IN = new ConcurrentHashMap<>();
    private static final Catalog STANDARD = new Catalog(UserFolders.config().resolve("layouts"));

    private final Path folder;
    private final Map<String, Layout> added = new ConcurrentHashMap<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private @Nullable UserLayouts user;
    private List<String> stamp = List.of();
    private @Nullable Thread watcher;

    /** A catalog with the user's layouts in {@code folder}, which need not exist. */
    public Catalog(Path folder) {
        this.folder = folder;
    }

    /** The catalog of this process, with the layouts in the user's configuration folder. */
    public static Catalog standard() {
        return STANDARD;
    }

    /** A layout as it ships, whatever the user has put in its place. Engines and parsers rely on these. */
    public static Layout builtIn(String id) {
        return findBuiltIn(id).orElseThrow(() -> new IllegalArgumentException("no built-in layout " + id));
    }

    private static Optional<Layout> findBuiltIn(String id) {
        return Optional.ofNullable(BUILT_IN.get(id))
                .or(() -> BuiltInFiles.find(id)
                        .filter(file -> file.root().has("size"))
                        .map(file -> BUILT_IN.computeIfAbsent(id, _ -> LayoutReader.read(file))));
    }

    public Optional<Layout> find(String id) {
        return Optional.ofNullable(added.getOrDefault(id, user().layouts().get(id)))
                .or(() -> findBuiltIn(id));
    }

    /** The layout, or an {@link InputException} that suggests the nearest id or gives the mistake in its file. */
    public Layout get(String id) {
        return find(id).orElseThrow(() -> whyNot(id));
    }

    private InputException whyNot(String id) {
        for (InputException problem : problems()) {
            if (problem.file().equals(String.valueOf(user().files().get(id)))) {
                return problem;
            }
        }
        // A file that is not YAML has no id yet, and may be the very one that is meant.
        String unread =
                problems().stream().map(problem -> "\n" + problem.getMessage()).collect(Collectors.joining());
        List<String> ids = summaries().stream().map(Summary::id).toList();
        return new InputException("there is no layout '" + id + "'" + Words.suggestion(id, ids) + unread);
    }

    /** Every layout's id, size and log prefixes, by id. Far cheaper than {@link #all}. */
    public List<Summary> summaries() {
        var byId = new TreeMap<String, Summary>();
        BuiltInFiles.summaries().forEach(summary -> byId.put(summary.id(), summary));
        user().layouts().forEach((id, layout) -> byId.put(id, layout.summary()));
        added.forEach((id, layout) -> byId.put(id, layout.summary()));
        return List.copyOf(byId.values());
    }

    /** Every layout, by id. The first call reads every file, so keep it off the window's thread. */
    public List<Layout> all() {
        return summaries().stream()
                .flatMap(summary -> find(summary.id()).stream())
                .toList();
    }

    /** Makes a layout that was built in code, such as one from BTF, known by its id until the process ends. */
    public void add(Layout layout) {
        added.put(layout.id(), layout);
        listeners.forEach(Runnable::run);
    }

    public Path folder() {
        return folder;
    }

    /** The user's file that a layout comes from, if it does. */
    public Optional<Path> fileOf(String id) {
        UserLayouts own = user();
        return Optional.ofNullable(own.layouts().containsKey(id) ? own.files().get(id) : null);
    }

    /** The text of a built-in layout or of a file that they import, as a start for the user's own. */
    public static Optional<String> builtInText(String id) {
        return BuiltInFiles.text(id);
    }

    /** The first mistake in each of the user's files that has one, with its line. Such a file is ignored. */
    public List<InputException> problems() {
        return user().problems();
    }

    /** Reads the user's folder again, and tells the listeners. */
    public void reload() {
        synchronized (this) {
            user = null;
            var _ = user();
        }
        listeners.forEach(Runnable::run);
    }

    /**
     * Calls the listener, on another thread, whenever a file in the user's folder is saved, added or removed.
     *
     * @return what stops that
     */
    public synchronized Runnable watch(Runnable listener) {
        var _ = user();
        listeners.add(listener);
        if (watcher == null) {
            watcher = Thread.ofVirtual().name("layout watcher").start(this::poll);
        }
        return () -> listeners.remove(listener);
    }

    /** Polled, because the folder may not exist yet and editors save by renaming, which both defeat a watch key. */
    private void poll() {
        try {
            while (stillWatched()) {
                if (changed()) {
                    reload();
                }
                Thread.sleep(WATCH_PERIOD);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean stillWatched() {
        if (listeners.isEmpty()) {
            watcher = null;
        }
        return watcher != null;
    }

    private boolean changed() {
        List<String> now = UserLayouts.stamp(folder);
        synchronized (this) {
            return !now.equals(stamp);
        }
    }

    private synchronized UserLayouts user() {
        if (user == null) {
            stamp = UserLayouts.stamp(folder);
            user = UserLayouts.read(folder);
        }
        return user;
    }
}
