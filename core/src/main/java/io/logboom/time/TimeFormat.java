package io.logboom.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A strptime format, as Splunk and Python write it. Immutable; {@link StampReader#formatted} reads by it. */
public final class TimeFormat {
    enum Part {
        YEAR("Y"),
        SHORT_YEAR("y"),
        MONTH("m"),
        MONTH_NAME("bBh"),
        DAY("de"),
        DAY_OF_YEAR("j"),
        WEEKDAY("aA"),
        HOUR("Hk"),
        CLOCK_HOUR("Il"),
        HALF_OF_DAY("pP"),
        MINUTE("M"),
        SECOND("S"),
        FRACTION("fNQq"),
        EPOCH("s"),
        ZONE("zZ"),
        SPACE("nt"),
        LITERAL("");

        private final String letters;

        Part(String letters) {
            this.letters = letters;
        }
    }

    /** {@code value} is the byte of a literal, and the most digits of a fraction. */
    record Step(Part part, int value) {}

    private static final Pattern TOKEN = Pattern.compile("%[-_0]?:{0,3}([1-9]?)(.?)|\\s+|[^%\\s]+", Pattern.DOTALL);
    private static final Map<String, String> SHORTHANDS = Map.of(
            "T", "%H:%M:%S",
            "X", "%H:%M:%S",
            "R", "%H:%M",
            "r", "%I:%M:%S %p",
            "F", "%Y-%m-%d",
            "D", "%m/%d/%y",
            "x", "%m/%d/%y",
            "c", "%a %b %e %H:%M:%S %Y",
            "+", "%a %b %e %H:%M:%S %Z %Y");

    final Step[] steps;
    final boolean hasDate;

    private TimeFormat(List<Step> steps, boolean hasDate) {
        this.steps = steps.toArray(Step[]::new);
        this.hasDate = hasDate;
    }

    /** Refuses with an IllegalArgumentException that gives the mend. */
    public static TimeFormat compile(String format) {
        List<Step> steps = new ArrayList<>();
        addSteps(format, steps);
        Set<Part> parts = EnumSet.noneOf(Part.class);
        steps.forEach(step -> parts.add(step.part()));
        boolean hasDate = !Collections.disjoint(
                parts, Set.of(Part.YEAR, Part.SHORT_YEAR, Part.MONTH, Part.MONTH_NAME, Part.DAY_OF_YEAR, Part.EPOCH));
        if (!hasDate && !parts.contains(Part.HOUR) && !parts.contains(Part.CLOCK_HOUR)) {
            throw new IllegalArgumentException(
                    "\"" + format + "\" reads no date or time. Use strptime's directives, as in %Y-%m-%d %H:%M:%S");
        }
        return new TimeFormat(steps, hasDate);
    }

    private static void addSteps(String format, List<Step> steps) {
        for (Matcher token = TOKEN.matcher(format); token.find(); ) {
            String letter = token.group(2);
            if (token.group().isBlank()) {
                steps.add(new Step(Part.SPACE, 0));
            } else if (letter == null || letter.equals("%")) {
                for (byte literal : (letter == null ? token.group() : letter).getBytes(UTF_8)) {
                    steps.add(new Step(Part.LITERAL, literal));
                }
            } else if (SHORTHANDS.containsKey(letter)) {
                addSteps(SHORTHANDS.get(letter), steps);
            } else {
                int digits = token.group(1).isEmpty() ? 9 : Integer.parseInt(token.group(1));
                steps.add(new Step(partFor(letter, token.group()), digits));
            }
        }
    }

    private static Part partFor(String letter, String directive) {
        for (Part part : Part.values()) {
            if (!letter.isEmpty() && part.letters.contains(letter)) {
                return part;
            }
        }
        throw new IllegalArgumentException(directive + " is not a known directive. Use %Y %y %m %b %B %d %e %j %a %A"
                + " %H %I %p %M %S %f %3N %6N %9N %s %z %Z %F %T, or %% for a percent sign");
    }
}
