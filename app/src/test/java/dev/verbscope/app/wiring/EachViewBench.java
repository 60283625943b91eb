package dev.verbscope.app.wiring;

import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.model.timeline.Timeline;

/** Times every view as it is first shown, and a jump of the cursor with it in front, on each file that is named. */
public final class EachViewBench extends TimedWindow {
    public static void main(String[] files) {
        measure(EachViewBench::new, files, (bench, file) -> bench.eachView(load(file)));
    }

    private void eachView(Timeline timeline) {
        Session session = open(timeline);
        for (ViewType view : Catalogue.views()) {
            report(view.title() + ", brought up", new long[] {
                untilDrawn(() -> window.workbench().reveal(view.id()))
            });
            delays(view.title() + ", a jump", 15, _ -> session.moveTo(random.nextLong(timeline.end())));
        }
    }
}
