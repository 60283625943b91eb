package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Feature;
import dev.verbscope.app.workbench.ViewType;
import java.util.List;
import java.util.Optional;

/** What a window can hold. */
public record Contents(List<ViewType> views, List<Feature> features) {
    /** The view that fills the first tab. */
    public static final String WELCOME = "welcome";

    public Optional<ViewType> view(String id) {
        return views.stream().filter(type -> type.id().equals(id)).findFirst();
    }
}
