package io.logboom.bench.race;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** One contender's passes in one workload, and the most memory that it held. Its figures are the passes' medians. */
record Result(Contender contender, List<Pass> passes, long peakResidentKiB) {
    double recordsPerCpuSecond() {
        return median(Pass::recordsPerCpuSecond);
    }

    double recordsPerSecond() {
        return median(Pass::recordsPerSecond);
    }

    private double median(ToDoubleFunction<Pass> figure) {
        double[] sorted = passes.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "  %-20s %,8.1f k/CPU-s %,8.1f k/s %5d MiB",
                contender.name(),
                recordsPerCpuSecond() / 1000,
                recordsPerSecond() / 1000,
                peakResidentKiB / 1024);
    }
}
