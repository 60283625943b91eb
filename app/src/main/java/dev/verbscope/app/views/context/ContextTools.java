package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import java.util.function.BiConsumer;

/** The Tools menu's commands on the structure that Context shows. Nothing of that view loads until one is run. */
public final class ContextTools implements Feature {
    static final String COPY = "context.copy.";
    static final String BTF = "context.btf";

    @Override
    public void install(Workbench workbench) {}

    static void add(
            Workbench workbench,
            String id,
            String title,
            int group,
            String submenu,
            BiConsumer<ContextModel, Sheet> action) {
        Runnable run = () -> {
            workbench.reveal("context");
            ContextModel model = ContextModel.of(workbench);
            if (!model.withSheet(sheet -> action.accept(model, sheet))) {
                workbench.notices().warn("Select a context, a ring's slot or a packet first, or paste a hex dump.");
            }
        };
        workbench.commands().add(Command.of(id, title, run).in(MenuName.TOOLS, group, submenu));
    }
}
