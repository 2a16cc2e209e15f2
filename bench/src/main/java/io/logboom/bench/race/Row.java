package io.logboom.bench.race;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The results of one workload. */
final class Row {
    /** A peer this far behind the best one cannot be the faster. */
    private static final double OUTCLASSED = 0.6;

    private final String name;
    private final Map<Contender, Result> results = new LinkedHashMap<>();

    Row(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    /** Replaces the contender's earlier result. */
    void put(Result result) {
        results.put(result.contender(), result);
    }

    void remove(Contender contender) {
        results.remove(contender);
    }

    boolean isOutclassed(Contender contender) {
        Result result = results.get(contender);
        return result != null
                && !contender.isLogboom()
                && result.recordsPerCpuSecond() < OUTCLASSED * bestPeer(Result::recordsPerCpuSecond);
    }

    /** The best figure among the contenders of a kind; 0 if none counted. */
    double best(Class<? extends Contender> kind, ToDoubleFunction<Result> figure) {
        return results.values().stream()
                .filter(result -> kind.isInstance(result.contender()))
                .mapToDouble(figure)
                .max()
                .orElse(0);
    }

    private double bestPeer(ToDoubleFunction<Result> figure) {
        return Math.max(best(Contender.Rsyslog.class, figure), best(Contender.SyslogNg.class, figure));
    }

    /** Not finite unless both logboom and a peer ran. */
    double lead(ToDoubleFunction<Result> figure) {
        return best(Contender.Ours.class, figure) / bestPeer(figure);
    }

    boolean hasLead() {
        double lead = lead(Result::recordsPerCpuSecond);
        return Double.isFinite(lead) && lead > 0;
    }

    void print() {
        results.values().forEach(System.out::println);
        double ours = best(Contender.Ours.class, Result::recordsPerCpuSecond);
        for (Result other : results.values()) {
            if (other.contender() instanceof Contender.Baseline || other.contender() instanceof Contender.Limit) {
                System.out.printf(
                        Locale.ROOT,
                        "  => %.0f%% of \"%s\" per CPU-second%n",
                        100 * ours / other.recordsPerCpuSecond(),
                        other.contender().name());
            }
        }
        if (hasLead()) {
            System.out.printf(
                    Locale.ROOT,
                    "  => %.1fx the faster peer per CPU-second, %.1fx by the clock%n",
                    lead(Result::recordsPerCpuSecond),
                    lead(Result::recordsPerSecond));
        }
    }
}
