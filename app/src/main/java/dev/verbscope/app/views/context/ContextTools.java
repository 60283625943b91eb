package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.layout.CopyFormat;
import java.util.Locale;

/** The Tools menu's commands on the structure that Context shows. Nothing of that view loads until one is run. */
public final class ContextTools implements Feature {
    static final String PREFIX = "context.";
    static final String COPY = PREFIX + "copy.";
    static final String BTF = PREFIX + "btf";

    private interface Tool {
        void use(ContextModel model, Sheet sheet);
    }

    @Override
    public void install(Workbench workbench) {
        for (CopyFormat format : CopyFormat.values()) {
            String id = COPY + format.name().toLowerCase(Locale.ROOT);
            String title = "Copy as "
                    + switch (format) {
                        case HEX -> "hex";
                        case C_ARRAY -> "a C array";
                        case JSON -> "JSON";
                        case TABLE -> "a table for a mail";
                    };
            add(
                    workbench,
                    id,
                    title,
                    1,
                    (_, sheet) -> workbench.tasks().run(title, _ -> text(format, sheet), Widgets::copy));
        }
        add(
                workbench,
                PREFIX + "diff",
                "Compare with another dump",
                2,
                (model, _) -> model.tool().set(new ComparePane(workbench, model, false)));
        add(
                workbench,
                PREFIX + "ends",
                "Check both ends of a connection",
                2,
                (model, _) -> model.tool().set(new ComparePane(workbench, model, true)));
        add(
                workbench,
                PREFIX + "ring",
                "Open as a ring…",
                3,
                (model, sheet) -> Reinterpretations.asRing(workbench, model, sheet));
        add(
                workbench,
                BTF,
                "Read as a struct from BTF…",
                3,
                (model, _) -> Reinterpretations.asStruct(workbench, model));
        workbench
                .commands()
                .add(Command.of(PREFIX + "rss", "RSS calculator", () -> RssPane.open(workbench))
                        .in(MenuName.TOOLS, 4));
    }

    /** A mail's reader cannot see the notes above the fields. */
    private static String text(CopyFormat format, Sheet sheet) {
        boolean warn = format == CopyFormat.TABLE && sheet.edited();
        return format.of(sheet.decoded(), sheet.guessed())
                + (warn ? "\nThese bytes have been edited since they were dumped.\n" : "");
    }

    private static void add(Workbench workbench, String id, String title, int group, Tool tool) {
        Runnable run = () -> {
            ContextModel model = ContextModel.of(workbench);
            model.withSheet(
                    sheet -> {
                        workbench.reveal("context");
                        tool.use(model, sheet);
                    },
                    () -> workbench
                            .notices()
                            .warn("Select a context, a ring's slot or a packet first, or paste a hex dump."));
        };
        workbench.commands().add(Command.of(id, title, run).in(MenuName.TOOLS, group));
    }
}
