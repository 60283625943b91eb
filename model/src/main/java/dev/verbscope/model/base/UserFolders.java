package dev.verbscope.model.base;

import java.nio.file.Path;

/** Where the user's own files live, by the XDG base directory rules. The folders may not exist yet. */
public final class UserFolders {
    private UserFolders() {}

    /** Settings, and the user's own layouts. */
    public static Path config() {
        return folder("XDG_CONFIG_HOME", ".config");
    }

    /** What is kept between runs but is no setting, such as unsaved edits. */
    public static Path state() {
        return folder("XDG_STATE_HOME", ".local/state");
    }

    private static Path folder(String variable, String underHome) {
        String set = System.getenv().getOrDefault(variable, "");
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return (set.isEmpty() ? Path.of(home, underHome) : Path.of(set)).resolve("verbscope");
    }
}
