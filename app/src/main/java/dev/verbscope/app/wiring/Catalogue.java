package dev.verbscope.app.wiring;

import dev.verbscope.app.workbench.Example;
import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.ViewType;
import java.util.ArrayList;
import java.util.List;

/** Every view, feature and example. Factories are lambdas, so that a view's classes load only when it is shown. */
final class Catalogue {
    private Catalogue() {}

    static List<ViewType> views() {
        var views = new ArrayList<ViewType>();
        // Objects and events.

        // Bytes, counters and findings.

        // Running and stepping.

        return views;
    }

    static List<Feature> features() {
        var features = new ArrayList<Feature>();
        // Running and stepping.

        // Dumps and findings.

        return features;
    }

    static List<Example> examples() {
        return List.of();
    }

    static List<Example> lessons() {
        return List.of();
    }
}
