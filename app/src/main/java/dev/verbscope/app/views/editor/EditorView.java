package dev.verbscope.app.views.editor;

import dev.verbscope.app.debugger.DebuggerSheet;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import javafx.scene.Parent;

/** Picks what to show of a source's text. */
public final class EditorView {
    /** The text control needs seconds for more than this. */
    private static final int LONGEST_SCENARIO = 2 << 20;

    private EditorView() {}

    public static View of(Workbench workbench) {
        String script = workbench.session().timeline().source().script();
        View view = script.isEmpty() || script.length() > LONGEST_SCENARIO
                ? new TextReader(workbench)
                : new ScenarioEditor(workbench);
        DebuggerSheet.dressed((Parent) view.node());
        return view;
    }
}
