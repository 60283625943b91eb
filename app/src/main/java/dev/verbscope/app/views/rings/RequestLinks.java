package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Requests;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;

/** Links for what a source would read if it were asked to, such as another process's rings. */
final class RequestLinks {
    private RequestLinks() {}

    static Node[] offered(Workbench workbench, Moment moment) {
        return moment.timeline().ability(Requests.class).stream()
                .flatMap(requests -> requests.offered(moment.selection().object()).stream())
                .filter(request -> !request.active() && request.title().contains("ring"))
                .map(request -> link(workbench, request))
                .toArray(Node[]::new);
    }

    private static Node link(Workbench workbench, Requests.Request request) {
        Hyperlink link = Widgets.link(
                request.title(),
                () -> workbench
                        .tasks()
                        .run(
                                request.title(),
                                _ -> {
                                    request.action().run();
                                    return request;
                                },
                                _ -> {}));
        Widgets.tip(link, request::explanation);
        return link;
    }
}
