package io.logboom.admin;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Something that needs the operator's attention, as the page and the terminal both say it.
 *
 * @param level {@code bad} if records cannot be taken, else {@code warn}
 */
record Trouble(String level, String text) {
    private static final String BAD = "bad";
    private static final String WARN = "warn";

    /** The worst first. */
    static List<Trouble> in(Status status) {
        List<Trouble> troubles = new ArrayList<>(ofOutputs(status, OutputStatus.BLOCKED, BAD, "is blocked"));
        if (troubles.isEmpty()) {
            status.unready().forEach(reason -> troubles.add(new Trouble(BAD, "Not ready: " + reason + ".")));
        }
        troubles.addAll(ofOutputs(status, OutputStatus.FAILING, WARN, "cannot deliver"));
        long dropped =
                status.history().stream().mapToLong(History.Point::dropped).sum();
        if (dropped > 0) {
            troubles.add(warning("Records dropped in the last 10 minutes: %,d. The failures below say why.", dropped));
        }
        for (IdleSpool spool : status.spoolsWithoutOutput()) {
            troubles.add(
                    spool.error() != null
                            ? warning("The spool %s has no output, and cannot be read: %s", spool.name(), spool.error())
                            : warning(
                                    "The spool %s has no output. Records in it: %,d. Send them with: "
                                            + "logboom replay --spool %s --output NAME",
                                    spool.name(), spool.records(), spool.name()));
        }
        if (status.lastReloadFailed()) {
            troubles.add(warning("The last reload was refused, so the earlier config is in force. The log says why."));
        }
        return troubles;
    }

    static String verdict(List<Trouble> troubles) {
        if (troubles.isEmpty()) {
            return "Healthy";
        }
        return troubles.getFirst().level.equals(BAD) ? "Not ready" : "Needs attention";
    }

    private static List<Trouble> ofOutputs(Status status, String state, String level, String words) {
        return status.outputs().stream()
                .filter(output -> output.state().equals(state))
                .map(output -> new Trouble(
                        level,
                        "Output %s %s%s"
                                .formatted(
                                        output.name(),
                                        words,
                                        output.lastError() == null
                                                ? "."
                                                : ": " + output.lastError().reason())))
                .toList();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static Trouble warning(String format, Object... values) {
        return new Trouble(WARN, String.format(Locale.ROOT, format, values));
    }
}
