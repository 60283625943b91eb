package dev.verbscope.app.wiring;

import dev.verbscope.app.debugger.RunMenu;
import dev.verbscope.app.debugger.ScenarioMenu;
import dev.verbscope.app.debugger.Simulations;
import dev.verbscope.app.examples.Examples;
import dev.verbscope.app.open.Attach;
import dev.verbscope.app.views.breakpoints.BreakpointsView;
import dev.verbscope.app.views.compare.CompareView;
import dev.verbscope.app.views.context.ContextTools;
import dev.verbscope.app.views.context.ContextView;
import dev.verbscope.app.views.devices.DevicesView;
import dev.verbscope.app.views.editor.EditorView;
import dev.verbscope.app.views.events.EventsView;
import dev.verbscope.app.views.findings.Exports;
import dev.verbscope.app.views.findings.FindingsView;
import dev.verbscope.app.views.layouts.LayoutsView;
import dev.verbscope.app.views.learn.LearnView;
import dev.verbscope.app.views.memory.MemoryView;
import dev.verbscope.app.views.qpstate.QpStateView;
import dev.verbscope.app.views.rings.RingsView;
import dev.verbscope.app.views.sequence.SequenceView;
import dev.verbscope.app.views.stats.StatsView;
import dev.verbscope.app.views.welcome.WelcomeView;
import dev.verbscope.app.views.why.WhyView;
import dev.verbscope.app.workbench.Example;
import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.shell.Contents;
import java.util.ArrayList;
import java.util.List;
import org.kordamp.ikonli.codicons.Codicons;

/** Every view, feature and example. Factories are lambdas, so that a view's classes load only when it is shown. */
final class Catalogue {
    private Catalogue() {}

    static List<ViewType> views() {
        var views = new ArrayList<ViewType>();
        // Objects and events.
        views.add(new ViewType(
                Contents.WELCOME,
                "Welcome",
                Codicons.HOME,
                "Ways to start.",
                w -> new WelcomeView(w, examples(), lessons(), Attach::localDevices)));
        views.add(new ViewType(
                "devices",
                "Devices",
                Codicons.SERVER,
                "Hosts, devices and their objects at the cursor, with the selected one's attributes.",
                w -> new DevicesView(w)));
        views.add(new ViewType(
                "events",
                "Events",
                Codicons.LIST_FLAT,
                "What happened, in order. A condition filters or searches it.",
                w -> new EventsView(w)));

        // Bytes, counters and findings.
        views.add(new ViewType(
                "findings",
                "Findings",
                Codicons.LIGHTBULB,
                "What went wrong, its likely causes and what to check next, each linked to its evidence.",
                w -> new FindingsView(w)));
        views.add(new ViewType(
                "context",
                "Context",
                Codicons.FILE_BINARY,
                "A context, descriptor or header as fields, bits and hex, linked together.",
                w -> new ContextView(w)));
        views.add(new ViewType(
                "rings",
                "Rings",
                Codicons.SYNC,
                "A QP's queues, with producer, consumer and each slot's status. A slot opens in Context.",
                w -> new RingsView(w)));
        views.add(new ViewType(
                "memory",
                "Memory",
                Codicons.DATABASE,
                "A memory region's bytes, with the last write shaded.",
                w -> new MemoryView(w)));
        views.add(new ViewType(
                "stats",
                "Stats",
                Codicons.GRAPH,
                "Counters and gauges at the cursor, and charts of them over time.",
                w -> new StatsView(w)));
        views.add(new ViewType(
                "layouts",
                "Layouts",
                Codicons.BOOK,
                "Every layout and field that Verbscope knows, and your own.",
                w -> new LayoutsView(w)));

        // Running and stepping.
        views.add(new ViewType(
                "editor",
                "Text",
                Codicons.FILE_CODE,
                "The scenario, to edit and to set breakpoints in, or the log; the current line is marked.",
                w -> EditorView.of(w)));
        views.add(new ViewType(
                "sequence",
                "Sequence",
                Codicons.ARROW_BOTH,
                "Packets between hosts, with time running down. A cross is a loss, a dashed arrow a packet sent again, and a dot one in flight. Right-click a packet to drop it.",
                w -> new SequenceView(w)));
        views.add(new ViewType(
                "qpstate",
                "QP state",
                Codicons.MILESTONE,
                "A QP's state and the path that it took. Click an arrow or a state to see what that transition needs.",
                w -> new QpStateView(w)));
        views.add(new ViewType(
                "breakpoints",
                "Breakpoints",
                Codicons.DEBUG_ALT,
                "Conditions at which running stops, and expressions whose values follow the cursor.",
                w -> new BreakpointsView(w)));
        views.add(new ViewType(
                "why",
                "Why?",
                Codicons.QUESTION,
                "The chain of causes behind the current event, the first cause at the top.",
                w -> new WhyView(w)));
        views.add(new ViewType(
                "compare",
                "Compare",
                Codicons.DIFF,
                "The scenario on two engines, side by side at their first difference.",
                w -> new CompareView(w)));
        views.add(new ViewType(
                "learn",
                "Learn",
                Codicons.MORTAR_BOARD,
                "A course in RDMA: predict, watch, and then mend a broken setup.",
                w -> new LearnView(w)));

        return views;
    }

    static List<Feature> features() {
        var features = new ArrayList<Feature>();
        features.add(new AttachCommands());
        // Running and stepping.
        features.add(new ScenarioMenu());
        features.add(new RunMenu());

        // Dumps and findings.
        features.add(new ContextTools());
        features.add(new Exports());

        return features;
    }

    static List<Example> examples() {
        return offered(Examples.all());
    }

    static List<Example> lessons() {
        return offered(Examples.lessons());
    }

    private static List<Example> offered(List<dev.verbscope.app.examples.Example> bundled) {
        return bundled.stream()
                .map(each -> new Example(each.title(), each.summary(), w -> Simulations.open(w, each)))
                .toList();
    }
}
