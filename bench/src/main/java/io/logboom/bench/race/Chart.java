package io.logboom.bench.race;

import java.util.List;
import java.util.Locale;

/** Draws rows as bars, on a white ground so that it reads on any page. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LEFT = 170;
    private static final int LONGEST_BAR = 470;
    private static final int BAR = 11;
    private static final int ROW = 3 * BAR + 12;
    private static final int TOP = 58;

    private record Series(String name, Class<? extends Contender> kind, String colour) {}

    private static final List<Series> SERIES = List.of(
            new Series("logboom", Contender.Ours.class, "#1769aa"),
            new Series("rsyslog", Contender.Rsyslog.class, "#e08a1e"),
            new Series("syslog-ng", Contender.SyslogNg.class, "#8a8f98"));

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(List<Row> rows) {
        Chart chart = new Chart();
        int height = TOP + rows.size() * ROW + 4;
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11'>",
                WIDTH, height);
        chart.add("<rect width='100%%' height='100%%' fill='#fff'/>");
        chart.add(
                "<text x='12' y='22' font-size='15' font-weight='bold'>Thousands of records per CPU-second of the receiver</text>");
        double top = rows.stream()
                .mapToDouble(row -> row.best(Contender.class, Chart::unlessYardstick))
                .max()
                .orElse(1);
        for (int s = 0; s < SERIES.size(); s++) {
            Series series = SERIES.get(s);
            chart.bar(LEFT + 100 * s, 34, BAR, series, series.name);
            for (int r = 0; r < rows.size(); r++) {
                double rate = rows.get(r).best(series.kind, Result::recordsPerCpuSecond);
                if (rate > 0) {
                    String label = String.format(Locale.ROOT, "%,.0f", rate / 1000);
                    chart.bar(LEFT, TOP + r * ROW + s * BAR, (int) Math.ceil(LONGEST_BAR * rate / top), series, label);
                }
            }
        }
        for (int r = 0; r < rows.size(); r++) {
            int y = TOP + r * ROW + 2 * BAR - 2;
            chart.add(
                    "<text x='%d' y='%d' font-size='13' text-anchor='end'>%s</text>",
                    LEFT - 10, y, rows.get(r).name());
            chart.add(
                    "<text x='%d' y='%d' font-size='14' font-weight='bold' text-anchor='end'>%.1fx</text>",
                    WIDTH - 12, y, rows.get(r).lead(Result::recordsPerCpuSecond));
        }
        chart.add("</svg>");
        return chart.svg.toString();
    }

    private static double unlessYardstick(Result result) {
        return result.contender() instanceof Contender.Limit || result.contender() instanceof Contender.Baseline
                ? 0
                : result.recordsPerCpuSecond();
    }

    private void bar(int x, int y, int length, Series series, String label) {
        add("<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>", x, y, length, BAR - 1, series.colour);
        add("<text x='%d' y='%d' fill='#333'>%s</text>", x + length + 5, y + BAR - 2, label);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String element, Object... values) {
        svg.append(String.format(Locale.ROOT, element, values)).append('\n');
    }
}
