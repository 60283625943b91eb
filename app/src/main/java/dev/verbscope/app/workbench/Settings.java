package dev.verbscope.app.workbench;

import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.SafeFiles;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Short texts that are kept between runs. A file or a value that is damaged counts as absent. */
public final class Settings {
    private static final long LARGEST_FILE = 1 << 20;

    private final Properties values = new Properties();
    private final Set<String> changed = new HashSet<>();
    private final @Nullable Path file;
    private Runnable listener = () -> {};

    private Settings(@Nullable Path file) {
        this.file = file;
    }

    /** Settings that start empty and are never saved. */
    public static Settings inMemory() {
        return new Settings(null);
    }

    public static Settings load(Path file) {
        var settings = new Settings(file);
        settings.values.putAll(read(file));
        return settings;
    }

    private static Properties read(Path file) {
        var stored = new Properties();
        try {
            if (Files.isRegularFile(file) && Files.size(file) <= LARGEST_FILE) {
                stored.load(new StringReader(new String(Files.readAllBytes(file), StandardCharsets.UTF_8)));
            }
        } catch (IOException | IllegalArgumentException damaged) {
            // What was read before the damage still counts.
        }
        return stored;
    }

    public synchronized Optional<String> get(String key) {
        return Optional.ofNullable(values.getProperty(key));
    }

    /** A value as a parser reads it; empty if the parser throws {@link IllegalArgumentException}. */
    public <T> Optional<T> get(String key, Function<String, T> parser) {
        try {
            return get(key).map(parser);
        } catch (IllegalArgumentException damaged) {
            return Optional.empty();
        }
    }

    public synchronized void put(String key, String value) {
        if (!value.equals(values.setProperty(key, value))) {
            changed.add(key);
            listener.run();
        }
    }

    public synchronized void remove(String key) {
        values.remove(key);
        changed.add(key);
        listener.run();
    }

    /** Sets what is told of each change, so that it can have them saved. */
    public synchronized void onChange(Runnable next) {
        listener = next;
    }

    public synchronized void clear() {
        values.stringPropertyNames().forEach(this::remove);
    }

    /** Writes what this run has changed over what the file holds now, since another window may have saved too. */
    public synchronized void save() {
        if (file == null || changed.isEmpty()) {
            return;
        }
        Properties merged = read(file);
        for (String key : changed) {
            get(key).ifPresentOrElse(value -> merged.setProperty(key, value), () -> merged.remove(key));
        }
        var text = new StringWriter();
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            merged.store(text, "Verbscope's window");
            SafeFiles.save(file, text.toString());
        } catch (IOException e) {
            throw unsaved(InputException.of(file.toString(), e));
        } catch (InputException e) {
            throw unsaved(e);
        }
        changed.clear();
    }

    private static InputException unsaved(InputException cause) {
        return new InputException(
                "", 0, "Could not save the settings in " + cause.file() + "\n" + cause.reason() + ".", cause);
    }
}
