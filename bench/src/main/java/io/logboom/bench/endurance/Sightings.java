package io.logboom.bench.endurance;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;

/** Which numbered records were seen in some text, and how often. */
final class Sightings {
    private final BitSet seen = new BitSet();
    private long repeats;

    private static int place(int sender, int number) {
        return number * Faults.SENDERS + sender;
    }

    void scan(String text) {
        Matcher marks = NumberedSender.MARK.matcher(text);
        while (marks.find()) {
            int place = place(Integer.parseInt(marks.group(1)), Integer.parseInt(marks.group(2)));
            repeats += seen.get(place) ? 1 : 0;
            seen.set(place);
        }
    }

    long repeats() {
        return repeats;
    }

    /** Those that were seen here but not there. */
    BitSet without(Sightings other) {
        BitSet rest = (BitSet) seen.clone();
        rest.andNot(other.seen);
        return rest;
    }

    BitSet missingOf(List<NumberedSender> senders) {
        BitSet missing = new BitSet();
        for (int sender = 0; sender < senders.size(); sender++) {
            for (int number = 0; number < senders.get(sender).acknowledged(); number++) {
                missing.set(place(sender, number));
            }
        }
        missing.andNot(seen);
        return missing;
    }
}
