package dev.verbscope.app.workbench.theme;

import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javafx.scene.AccessibleRole;
import javafx.scene.text.Text;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.codicons.Codicons;

/** Icons, and which one stands for what. An icon is text, so a style class such as "danger" colours it. */
public final class Icons {
    private Icons() {}

    /** One of the {@link Codicons}, as large as the text around it. */
    public static Text of(Ikon ikon, String... styles) {
        var icon = new Text();
        icon.setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        icon.setMouseTransparent(true);
        set(icon, ikon, styles);
        return icon;
    }

    /** Changes an icon in place, for cells that are reused. */
    public static void set(Text icon, Ikon ikon, String... styles) {
        icon.setText(Character.toString(ikon.getCode()));
        var classes = new ArrayList<>(List.of("icon"));
        Collections.addAll(classes, styles);
        if (!classes.equals(icon.getStyleClass())) {
            icon.getStyleClass().setAll(classes);
        }
    }

    public static Text of(Severity severity) {
        return of(symbol(severity), style(severity));
    }

    /** The style class that gives text, an icon or a badge a severity's colour. */
    public static String style(Severity severity) {
        return switch (severity) {
            case INFO -> "muted";
            case NOTICE -> "accent";
            case WARNING -> "warning";
            case ERROR -> "danger";
        };
    }

    public static Ikon symbol(Severity severity) {
        return switch (severity) {
            case INFO, NOTICE -> Codicons.INFO;
            case WARNING -> Codicons.WARNING;
            case ERROR -> Codicons.ERROR;
        };
    }

    public static Ikon symbol(Origin origin) {
        return switch (origin) {
            case SIMULATED -> Codicons.BEAKER;
            case LIVE -> Codicons.PULSE;
            case CAPTURE -> Codicons.RADIO_TOWER;
            case TEXT -> Codicons.OUTPUT;
        };
    }

    public static Ikon symbol(ObjectKind kind) {
        return switch (kind) {
            case HOST -> Codicons.SERVER;
            case SWITCH -> Codicons.GIT_MERGE;
            case DEVICE -> Codicons.CIRCUIT_BOARD;
            case PORT -> Codicons.PLUG;
            case QP -> Codicons.ARROW_BOTH;
            case CQ -> Codicons.CHECKLIST;
            case SRQ -> Codicons.INBOX;
            case MR -> Codicons.DATABASE;
            case MW -> Codicons.EMPTY_WINDOW;
            case PD -> Codicons.SHIELD;
            case AH -> Codicons.LOCATION;
            case CM_ID -> Codicons.LINK;
            case USER_CONTEXT -> Codicons.TERMINAL;
            case COUNTER_SET -> Codicons.GRAPH;
            case QUEUE -> Codicons.LIST_ORDERED;
            case DUMP -> Codicons.FILE_BINARY;
        };
    }

    public static Ikon symbol(EventKind kind) {
        return switch (kind) {
            case OPERATION -> Codicons.PLAY;
            case CREATED -> Codicons.ADD;
            case DESTROYED -> Codicons.TRASH;
            case STATE_CHANGE -> Codicons.MILESTONE;
            case MODIFY -> Codicons.EDIT;
            case REFUSED -> Codicons.CIRCLE_SLASH;
            case POST -> Codicons.SIGN_IN;
            case DOORBELL -> Codicons.BELL;
            case COMMAND -> Codicons.TERMINAL;
            case PACKET -> Codicons.ARROW_RIGHT;
            case DELIVERY -> Codicons.INBOX;
            case DROP -> Codicons.CLOSE;
            case TIMER -> Codicons.WATCH;
            case STEP -> Codicons.GEAR;
            case MEMORY_WRITE -> Codicons.DATABASE;
            case COMPLETION -> Codicons.CHECK;
            case POLL -> Codicons.CHECKLIST;
            case ASYNC_EVENT -> Codicons.SYMBOL_EVENT;
            case DUMP -> Codicons.FILE_BINARY;
            case LOG_LINE -> Codicons.OUTPUT;
            case REFRESH -> Codicons.REFRESH;
            case GAP -> Codicons.DEBUG_DISCONNECT;
            case NOTE -> Codicons.NOTE;
        };
    }
}
