package dev.verbscope.app.wiring;

import dev.verbscope.app.open.Attach;
import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.command.MenuName;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.base.InputException;
import java.util.Arrays;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** The File menu's ways to a live host. */
final class AttachCommands implements Feature {
    private static final String HOSTS = "attach.hosts";
    private static final String VIA = "attach.via";

    @Override
    public void install(Workbench workbench) {
        workbench
                .commands()
                .add(Command.of("file.attach.local", "Attach to this machine", () -> attach(workbench, "", ""))
                        .withIcon(Codicons.CIRCUIT_BOARD)
                        .in(MenuName.FILE, 20));
        workbench
                .commands()
                .add(Command.of("file.attach", "Attach to hosts…", () -> ask(workbench))
                        .withIcon(Codicons.PLUG)
                        .in(MenuName.FILE, 20)
                        .onToolbar());
    }

    private static void ask(Workbench workbench) {
        TextField hosts = field(workbench, HOSTS, "Hosts", "node1 user@node2");
        TextField via = field(workbench, VIA, "Command in place of ssh", "kubectl exec {} --");
        var form = new VBox(
                6,
                Widgets.label("Hosts", "strong"),
                hosts,
                Widgets.paragraph(
                        "Names as ssh knows them, with spaces between. Leave it empty for this machine.",
                        "muted",
                        "small"),
                Widgets.label("Command in place of ssh", "strong"),
                via,
                Widgets.paragraph(
                        "Optional; {} stands for the host. Attaching only reads, and a host needs nothing but iproute2.",
                        "muted",
                        "small"));
        form.setPrefWidth(440);
        if (workbench.dialogs().form("Attach to hosts", form, "Attach")) {
            workbench.settings().put(HOSTS, hosts.getText());
            workbench.settings().put(VIA, via.getText());
            attach(workbench, hosts.getText(), via.getText());
        }
    }

    private static TextField field(Workbench workbench, String setting, String name, String example) {
        var field = new TextField(workbench.settings().get(setting).orElse(""));
        field.setId(setting.replace('.', '-'));
        field.setAccessibleText(name);
        field.setPromptText(example);
        return field;
    }

    private static void attach(Workbench workbench, String hosts, String via) {
        try {
            List<String> names = Arrays.stream(hosts.split("[\\s,]+"))
                    .filter(name -> !name.isEmpty())
                    .toList();
            Opening opening = Attach.to(names, via, Attach.PROGRAM, Wishes.NONE);
            workbench.open(opening.title(), opening.opener(), _ -> {});
        } catch (InputException e) {
            workbench.notices().warn(e.reason());
        }
    }
}
