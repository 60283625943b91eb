package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Structure;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;

/** The layouts that a structure could be read through, the likeliest first. */
final class LayoutMenu {
    private static final int MOST_LIKELY = 10;

    private LayoutMenu() {}

    /** The source's own layout and its rivals, without the one in use. */
    static List<String> rivals(Sheet sheet) {
        Structure structure = sheet.subject().structure();
        return Stream.concat(Stream.ofNullable(structure.layout()), structure.rivals().stream())
                .filter(id -> !id.equals(sheet.layout().id()))
                .distinct()
                .toList();
    }

    static List<MenuItem> items(ContextModel model, Sheet sheet) {
        List<Layout.Summary> all = model.catalog().summaries();
        int length = sheet.subject().structure().bytes().length();
        Stream<String> sameSize =
                all.stream().filter(each -> each.size() == length).map(Layout.Summary::id);
        List<MenuItem> likely = Stream.concat(rivals(sheet).stream(), sameSize)
                .distinct()
                .filter(id -> !id.equals(sheet.layout().id()))
                .limit(MOST_LIKELY)
                .map(id -> Menus.item(id, () -> model.chooseLayout(id)))
                .toList();
        var drivers = new TreeMap<String, Menu>();
        for (Layout.Summary each : all) {
            drivers.computeIfAbsent(each.id().replaceFirst("\\..*", ""), driver -> new Menu(driver))
                    .getItems()
                    .add(Menus.item(each.id() + "  (" + each.size() + " B)", () -> model.chooseLayout(each.id())));
        }
        drivers.values().forEach(menu -> menu.setMnemonicParsing(false));
        return Menus.grouped(List.of(likely, List.copyOf(drivers.values())));
    }
}
