package dev.verbscope.app.workbench;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import javafx.scene.Node;

/** Answers dialogs from a queue that a test fills. With no answer waiting, the user cancels. */
public final class ScriptedDialogs implements Dialogs {
    private final Queue<Object> answers = new ConcurrentLinkedQueue<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();

    /** Queues a {@link Path} for a file chooser, or a string for a question. */
    public void answer(Object answer) {
        answers.add(answer);
    }

    /** Queues what the user does to a form before pressing its button. */
    public void fillIn(Consumer<Node> form) {
        answers.add(form);
    }

    /** The title and question of each dialog so far. */
    public List<String> asked() {
        return asked;
    }

    private <T> Optional<T> next(String question, Class<T> type) {
        asked.add(question);
        return Optional.ofNullable(answers.poll()).map(type::cast);
    }

    @Override
    public List<Path> openFiles(String title) {
        return next(title, Path.class).stream().toList();
    }

    @Override
    public Optional<Path> saveFile(String title, String suggestedName) {
        return next(title, Path.class);
    }

    @Override
    public Optional<String> choose(String title, String question, String... options) {
        return next(title + ": " + question, String.class);
    }

    @Override
    public Optional<String> ask(String title, String question, String initial) {
        return next(title + ": " + question, String.class);
    }

    @Override
    @SuppressWarnings("unchecked")
    public boolean form(String title, Node content, String action) {
        var user = next(title, Consumer.class);
        user.ifPresent(each -> each.accept(content));
        return user.isPresent();
    }
}
