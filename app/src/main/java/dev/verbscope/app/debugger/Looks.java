package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.session.Clock;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.paint.Color;
import org.kordamp.ikonli.Ikon;

/** How the debugger's views show events and objects. */
public final class Looks {
    private Looks() {}

    /** "step 41 · 12.800 µs". */
    public static String place(Source source, Event event) {
        return "step " + Quantities.grouped(event.index() + 1)
                + (event.hasTime() ? " · " + Clock.of(source, event) : "");
    }

    /** "a · QP 0x11": enough to tell the two ends of a connection apart. */
    public static String name(ObjectId id) {
        return id.parent() == null ? id.label() : id.root().label() + " · " + id.label();
    }

    /** "rxe0 · QP 0x11": enough to tell two QPs of one host apart. */
    public static String nameOnHost(ObjectId id) {
        ObjectId parent = id.parent();
        return parent == null ? id.label() : parent.label() + " · " + id.label();
    }

    /** That of its kind, but for trouble: a failed completion must not get a tick. */
    public static Ikon symbol(Event event) {
        return event.severity().atLeast(Severity.WARNING) ? Icons.symbol(event.severity()) : Icons.symbol(event.kind());
    }

    public static Color colour(Severity severity, Palette palette, Color routine) {
        return switch (severity) {
            case INFO, NOTICE -> routine;
            case WARNING -> palette.warning();
            case ERROR -> palette.danger();
        };
    }

    /** Why an event happened, and the quirk or model that decided it, as labels; none for a routine event. */
    public static List<Label> reasons(Event event) {
        Values fields = event.fields();
        var labels = new ArrayList<Label>();
        fields.text(Keys.REASON)
                .filter(reason -> !event.summary().contains(reason))
                .ifPresent(reason -> labels.add(Widgets.paragraph(sentence(reason))));
        labels.addAll(caveats(event));
        return labels;
    }

    /** The quirk or model that decided an event, as labels. */
    public static List<Label> caveats(Event event) {
        Values fields = event.fields();
        var labels = new ArrayList<Label>();
        fields.text(Keys.QUIRK_EXPLANATION)
                .ifPresent(text -> labels.add(Widgets.paragraph("Driver quirk: " + text, "warning")));
        fields.text(Keys.QUIRK_SPECIFICATION)
                .ifPresent(text -> labels.add(Widgets.paragraph("By the specification: " + text, "muted")));
        fields.text(Keys.MODEL).ifPresent(text -> labels.add(Widgets.paragraph("A model: " + text, "muted")));
        return labels;
    }

    /** A clause made into a sentence. One that begins with a name, such as "rxe", keeps its case. */
    public static String sentence(String text) {
        boolean prose = text.matches("(?s)(the|no|an?|it|its|how|what|whether|nothing|there|this) .*");
        String begun = prose ? Words.capitalised(text) : text;
        return text.isEmpty() || text.endsWith(".") ? begun : begun + ".";
    }
}
