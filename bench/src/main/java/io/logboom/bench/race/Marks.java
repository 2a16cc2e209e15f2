package io.logboom.bench.race;

import io.logboom.bench.traffic.Corpus;
import io.logboom.bytes.Scan;

/** Adds up the corpus's marks in bytes. */
final class Marks {
    private long marks;
    private long sum;

    /** Returns where a mark that is cut by {@code end} starts, or {@code end}. */
    int scan(byte[] bytes, int end) {
        int at = Scan.indexOf(bytes, 0, end, Corpus.MARK);
        while (at + Corpus.MARK_DIGITS < end) {
            marks++;
            sum += Scan.decimal(bytes, at + 1, at + 1 + Corpus.MARK_DIGITS);
            at = Scan.indexOf(bytes, at + 1, end, Corpus.MARK);
        }
        return at;
    }

    Arrivals.Tally tally() {
        return new Arrivals.Tally(marks, sum);
    }
}
