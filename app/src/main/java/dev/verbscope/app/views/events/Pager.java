package dev.verbscope.app.views.events;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.timeline.Search;
import org.jspecify.annotations.Nullable;

/** Keeps the page of events up to date with the filter, the cursor, scrolling and the timeline's growth. */
final class Pager {
    private final Latest scans;
    private final Latest fetches;
    private final Runnable changed;
    private Moment moment;
    private Matches matches;
    private Search.@Nullable Matcher search;
    private Page page = Page.EMPTY;
    private Page.Place place = new Page.Place(0, 0);
    private int size = 1;
    private boolean scanning;
    private boolean recentre;
    /** Whether the page keeps to the cursor, as it does until the user scrolls. */
    private boolean atCursor = true;

    Pager(Workbench workbench, Search.Matcher filter, Runnable changed) {
        this.changed = changed;
        scans = workbench.tasks().latest();
        fetches = workbench.tasks().latest("Searching events");
        moment = workbench.session().moment();
        matches = Matches.none(moment.timeline(), filter);
    }

    Page page() {
        return page;
    }

    Matches matches() {
        return matches;
    }

    /** {@code picked} marks rows without hiding the others. */
    void setFilter(Search.Matcher filter, Search.@Nullable Matcher picked) {
        search = picked;
        matches = Matches.none(moment.timeline(), filter);
        scans.cancel();
        fetches.cancel();
        scanning = false;
        atCursor = true;
        scan();
    }

    void show(Moment next) {
        Moment last = moment;
        moment = next;
        if (!next.timeline().equals(matches.timeline())) {
            setFilter(matches.filter(), search);
            return;
        }
        boolean moved = next.index() != last.index();
        atCursor |= moved;
        boolean resized = next.first() != last.first() || next.end() != last.end();
        if (matches.pending(next.end())) {
            scan();
        }
        if (resized || (moved && (!page.shows(next.index()) || fetches.busy()))) {
            fetch();
        }
        if (moved || resized || !next.status().equals(last.status())) {
            changed.run();
        }
    }

    void setSize(int rows) {
        if (rows != size) {
            size = rows;
            recentre = atCursor;
            fetch();
        }
    }

    void scrollBy(int rows) {
        scroll(new Page.Place(place.anchor(), place.lead() - rows));
    }

    /** From 0 for the top to 1 for the bottom. */
    void scrollTo(double share) {
        long index = moment.first() + Math.round(share * (double) (moment.end() - moment.first()));
        if (!matches.overflows()) {
            int row = (int) Math.round(share * Math.max(0, held() - size));
            index = row < held() ? matches.found().get(row).index() : index;
        }
        scroll(new Page.Place(index, 0));
    }

    private void scroll(Page.Place next) {
        place = next;
        atCursor = false;
        fetch();
    }

    /** Where the page lies, from 0 to 1: by rows while all matches are held, and otherwise by steps. */
    double position() {
        if (!page.above() || !page.below()) {
            return page.above() ? 1 : 0;
        }
        long top = page.rows().getFirst().index();
        return matches.overflows()
                ? (double) (top - moment.first()) / (double) (moment.end() - moment.first())
                : (double) matches.rank(top) / Math.max(1, held() - size);
    }

    /** The share of all rows that the page holds. */
    double extent() {
        return Math.min(1, (double) size / Math.max(1, held()));
    }

    /** How many matches are held, not counting any that the moment hides. */
    int held() {
        return matches.rank(moment.end());
    }

    private void scan() {
        if (!scanning) {
            scanning = true;
            scans.request(matches::extended, next -> {
                boolean more = next.found().size() != matches.found().size()
                        || next.found().isEmpty();
                scanning = false;
                matches = next;
                if (next.pending(moment.end())) {
                    scan();
                }
                if (more || next.overflows()) {
                    fetch();
                }
                changed.run();
            });
        }
    }

    private void fetch() {
        if (atCursor && (recentre || !page.shows(moment.index()) || !page.below())) {
            place = new Page.Place(moment.index(), size / 2);
        }
        recentre = false;
        Matches rows = matches;
        Page.Place wanted = place;
        int count = size;
        long end = moment.end();
        Search.Matcher picked = search;
        fetches.request(progress -> Page.at(rows, wanted, count, end, picked, progress), fetched -> {
            page = fetched;
            if (!fetches.superseded() && !fetched.rows().isEmpty()) {
                place = new Page.Place(fetched.rows().getFirst().index(), 0);
            }
            changed.run();
        });
    }
}
