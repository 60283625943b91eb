package dev.verbscope.app.views.context;

import dev.verbscope.app.open.Scraps;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.btf.Btf;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Literals;
import dev.verbscope.model.ring.DumpedRings;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.geometry.Pos;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** Other ways to read a dump: as a struct of a kernel's, or as a whole ring. */
final class Reinterpretations {
    private Reinterpretations() {}

    static void asStruct(Workbench workbench, ContextModel model) {
        workbench.dialogs().openFiles("A BTF file, such as /sys/kernel/btf/irdma, or a module").stream()
                .findFirst()
                .ifPresent(file -> workbench
                        .tasks()
                        .run(
                                "Reading " + file.getFileName(),
                                _ -> {
                                    Btf btf = Btf.read(file);
                                    return Map.entry(btf, btf.structs());
                                },
                                read -> pickStruct(workbench, model, read.getKey(), read.getValue())));
    }

    private static void pickStruct(Workbench workbench, ContextModel model, Btf btf, List<String> structs) {
        var picker = new NamePicker("structs", structs, "");
        String name = workbench.dialogs().form("Read as a struct", picker, "Decode")
                ? picker.picked().getValue()
                : null;
        if (name != null) {
            workbench.tasks().run("Reading struct " + name, _ -> btf.layout(name), layout -> {
                model.catalog().add(layout);
                model.chooseLayout(layout.id());
            });
        }
    }

    static void asRing(Workbench workbench, ContextModel model, Sheet sheet) {
        workbench
                .tasks()
                .run(
                        "Reading the layouts",
                        _ -> model.catalog().all().stream()
                                .filter(each -> each.ring() != null
                                        || each.kind() == Layout.Kind.CQE
                                        || each.kind() == Layout.Kind.WQE
                                        || each.id().equals(sheet.layout().id()))
                                .collect(Collectors.toMap(Layout::id, each -> each, (first, _) -> first, TreeMap::new)),
                        layouts -> pickEntry(workbench, sheet, layouts));
    }

    /** With a slot selected, it is that slot's whole ring that is cut anew. */
    private static Optional<Ring> ringOf(Workbench workbench, Sheet sheet) {
        return sheet.subject().selection() instanceof Selection.OfSlot slot
                ? workbench.session().moment().state().object(slot.object()).flatMap(owner -> owner.ring(slot.ring()))
                : Optional.empty();
    }

    private static void pickEntry(Workbench workbench, Sheet sheet, Map<String, Layout> layouts) {
        var picker = new NamePicker(
                "entry layouts", List.copyOf(layouts.keySet()), sheet.layout().id());
        var slotBytes = new TextField();
        slotBytes.setPrefColumnCount(5);
        slotBytes.setAccessibleText("Bytes in a slot");
        picker.picked()
                .map(layouts::get)
                .map(DumpedRings::slotBytes)
                .subscribe(usual -> slotBytes.setText(Objects.toString(usual, "")));
        var line = new HBox(8, Widgets.label("Bytes in a slot"), slotBytes);
        line.setAlignment(Pos.CENTER_LEFT);
        picker.getChildren().add(line);
        Layout layout = workbench.dialogs().form("Open as a ring", picker, "Open")
                ? layouts.get(Objects.toString(picker.picked().getValue(), ""))
                : null;
        if (layout == null) {
            return;
        }
        String size = slotBytes.getText();
        Bytes bytes = ringOf(workbench, sheet)
                .map(Ring::contents)
                .orElse(
                        sheet.edited()
                                ? sheet.bytes()
                                : sheet.subject().structure().bytes());
        var queue = new ObjectId(null, ObjectKind.QUEUE, "1");
        String title = "Ring of " + layout.id();
        workbench.open(
                title,
                () -> {
                    Ring ring =
                            DumpedRings.infer(layout, bytes, Math.clamp(Literals.number(size), 0, Integer.MAX_VALUE));
                    return Scraps.of(
                            title,
                            "A dump, cut into slots",
                            ObjectState.of(queue).withRings(List.of(ring)));
                },
                opened -> opened.session().select(queue));
    }
}
