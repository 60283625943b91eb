package dev.verbscope.model.verbs;

import java.util.List;

/** One local buffer of a request. */
public record Sge(long address, int length, int key) {
    public static long total(List<Sge> sges) {
        long total = 0;
        for (int i = 0; i < sges.size(); i++) {
            total += sges.get(i).length();
        }
        return total;
    }
}
