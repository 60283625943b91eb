package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.verbs.WrOpcode;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;

/** Asks for a work request, and posts it at the cursor. */
final class PostForm {
    private static final String RECEIVE = "a receive";

    private PostForm() {}

    static void ask(Workbench workbench, ObjectId qp) {
        var what = new ComboBox<String>();
        what.setId("opcode");
        Stream.of(
                        WrOpcode.SEND,
                        WrOpcode.SEND_WITH_IMM,
                        WrOpcode.RDMA_WRITE,
                        WrOpcode.RDMA_WRITE_WITH_IMM,
                        WrOpcode.RDMA_READ,
                        WrOpcode.ATOMIC_FETCH_AND_ADD,
                        WrOpcode.ATOMIC_CMP_AND_SWP)
                .forEach(opcode -> what.getItems().add(opcode.name()));
        what.getItems().add(RECEIVE);
        what.getSelectionModel().selectFirst();
        what.setAccessibleText("What to post");
        var length = new TextField("64");
        length.setId("length");
        length.setAccessibleText("Length in bytes");
        what.valueProperty()
                .subscribe((_, chosen) -> length.setText(chosen.startsWith("ATOMIC") ? "8" : length.getText()));
        var signaled = new CheckBox("Signaled");
        signaled.setSelected(true);
        signaled.disableProperty().bind(what.valueProperty().isEqualTo(RECEIVE));

        var form = DebuggerSheet.dressed(Widgets.styled(new GridPane(), "form"));
        form.addRow(0, new Label("Post"), what);
        form.addRow(1, new Label("Length"), length);
        form.add(signaled, 1, 2);
        if (workbench.dialogs().form("Post to " + Looks.name(qp), form, "Post")) {
            String size = length.getText().isBlank() ? "" : ", length: " + Acting.quoted(length.getText());
            Acting.of(workbench)
                    .on(
                            qp,
                            what.getValue().equals(RECEIVE)
                                    ? "op: post_recv" + size
                                    : "op: post_send, opcode: " + what.getValue() + size
                                            + (signaled.isSelected() ? "" : ", flags: []"));
        }
    }
}
