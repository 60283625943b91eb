package dev.verbscope.app.workbench;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;

/** Questions to the user. Each call returns when it has been answered; tests answer them from a script. */
public interface Dialogs {
    /** Files to read; none if the user cancels. */
    List<Path> openFiles(String title);

    /** A file to write. The user has agreed to replace it if it exists. */
    Optional<Path> saveFile(String title, String suggestedName);

    /** One of the answers, the first of which is the default; or empty for Cancel, which is always offered. */
    Optional<String> choose(String title, String question, String... answers);

    /** A line of text. */
    Optional<String> ask(String title, String question, String initial);

    /** Shows a form in the window's theme, and tells whether the user pressed the button named {@code action}. */
    boolean form(String title, Node content, String action);
}
