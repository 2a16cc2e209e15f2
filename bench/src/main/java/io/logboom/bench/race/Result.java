package io.logboom.bench.race;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** One contender's median pass in one workload, and the most memory that it held. */
record Result(String contender, double recordsPerCpuSecond, double recordsPerSecond, long peakResidentKiB) {
    static Result of(String contender, List<Pass> passes, long peakResidentKiB) {
        return new Result(
                contender,
                median(passes, Pass::recordsPerCpuSecond),
                median(passes, Pass::recordsPerSecond),
                peakResidentKiB);
    }

    private static double median(List<Pass> passes, ToDoubleFunction<Pass> figure) {
        double[] sorted = passes.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "  %-20s %,8.1f k/CPU-s %,8.1f k/s %5d MiB",
                contender,
                recordsPerCpuSecond / 1000,
                recordsPerSecond / 1000,
                peakResidentKiB / 1024);
    }
}
