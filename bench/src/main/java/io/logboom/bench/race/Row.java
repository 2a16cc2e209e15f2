package io.logboom.bench.race;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** The results of one workload, printed as they come. */
final class Row {
    private final String name;
    private final List<Result> results = new ArrayList<>();

    Row(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    void add(Result result) {
        results.add(result);
        System.out.println(result);
    }

    /** The best figure among the contenders of a kind; 0 if none counted. */
    double best(Class<? extends Contender> kind, ToDoubleFunction<Result> figure) {
        return results.stream()
                .filter(result -> kind.isInstance(result.contender()))
                .mapToDouble(figure)
                .max()
                .orElse(0);
    }

    double bestPeer(ToDoubleFunction<Result> figure) {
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

    void printLead() {
        if (hasLead()) {
            System.out.printf(
                    Locale.ROOT,
                    "  => %.1fx the faster peer per CPU-second, %.1fx by the clock%n",
                    lead(Result::recordsPerCpuSecond),
                    lead(Result::recordsPerSecond));
        }
    }
}
