package io.logboom.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The spellings of plain values. Each refuses with an IllegalArgumentException that shows a right one. */
public final class Values {
    public static final long KIB = 1 << 10;
    public static final long MIB = 1 << 20;
    public static final long GIB = 1 << 30;

    private static final Pattern AMOUNT = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*([a-z]*)");
    private static final List<String> BINARY_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");
    private static final Map<String, Long> BYTES = new HashMap<>();
    private static final Map<String, Long> MILLIS = new HashMap<>();

    static {
        name(BYTES, 1, " b byte bytes");
        for (int power = 1; power <= 4; power++) {
            String letter = "kmgt".substring(power - 1, power);
            name(BYTES, 1L << (10 * power), letter + "ib " + letter);
            name(BYTES, (long) Math.pow(1000, power), letter + "b");
        }
        name(MILLIS, 1, "ms msec millis millisecond milliseconds");
        name(MILLIS, 1000, "s sec secs second seconds");
        name(MILLIS, 60_000, "m min mins minute minutes");
        name(MILLIS, 3_600_000, "h hr hour hours");
        name(MILLIS, 86_400_000, "d day days");
        name(MILLIS, 7 * 86_400_000, "w week weeks");
    }

    private Values() {}

    private static void name(Map<String, Long> units, long factor, String names) {
        for (String name : names.split(" ", -1)) {
            units.put(name, factor);
        }
    }

    public static long size(String text, long min, long max) {
        long bytes = amount(text, BYTES, "a size, such as 256KiB or 1 MB");
        if (bytes < min || bytes > max) {
            throw new IllegalArgumentException("%s is too %s. Use %s %s"
                    .formatted(
                            text,
                            bytes < min ? "small" : "large",
                            bytes < min ? "at least" : "at most",
                            sizeText(bytes < min ? min : max)));
        }
        return bytes;
    }

    /** A size as people read it. */
    public static String sizeText(long bytes) {
        int power = Math.clamp((63 - Long.numberOfLeadingZeros(bytes)) / 10, 0, BINARY_UNITS.size() - 1);
        String number = String.format(Locale.ROOT, "%.1f", bytes / (double) (1L << (10 * power)));
        return number.replace(".0", "") + BINARY_UNITS.get(power);
    }

    public static Duration duration(String text) {
        Duration duration = Duration.ofMillis(amount(text, MILLIS, "a duration, such as 500ms, 2s or 10 min"));
        if (duration.isZero() || duration.toDays() > 36_500) {
            throw new IllegalArgumentException(text + " is out of range. Use from 1ms to 36500d");
        }
        return duration;
    }

    private static long amount(String text, Map<String, Long> units, String wanted) {
        Matcher amount = AMOUNT.matcher(text.strip().toLowerCase(Locale.ROOT));
        Long factor = amount.matches() ? units.get(amount.group(2)) : null;
        if (factor == null) {
            throw new IllegalArgumentException("\"%s\" is not %s".formatted(text, wanted));
        }
        return new BigDecimal(amount.group(1))
                .multiply(BigDecimal.valueOf(factor))
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    static int integer(String text, int min, int max) {
        long value = text.strip().matches("-?\\d{1,18}") ? Long.parseLong(text.strip()) : Long.MIN_VALUE;
        if (value < min || value > max) {
            throw new IllegalArgumentException("\"%s\" is not a whole number from %d to %d".formatted(text, min, max));
        }
        return (int) value;
    }

    static boolean flag(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("\"%s\" is neither true nor false".formatted(text));
        };
    }

    static <T> T choice(String text, Map<String, T> choices) {
        T chosen = choices.get(text.strip().toLowerCase(Locale.ROOT));
        if (chosen == null) {
            throw new IllegalArgumentException(
                    "\"%s\" is not known. %s".formatted(text, suggest(text, choices.keySet())));
        }
        return chosen;
    }

    /** Offers the nearest of the known words, or all of them where none is near. */
    static String suggest(String word, Collection<String> known) {
        String nearest = nearest(word, known);
        return nearest == null
                ? "Use one of: " + String.join(", ", new TreeSet<>(known))
                : "Did you mean \"" + nearest + "\"?";
    }

    static @Nullable String nearest(String word, Collection<String> known) {
        return known.stream()
                .sorted()
                .filter(candidate -> distance(word, candidate) <= Math.max(2, candidate.length() / 3))
                .min(Comparator.comparingInt(candidate -> distance(word, candidate)))
                .orElse(null);
    }

    /** The edits between two words, letter case aside. */
    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 0; i < one.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < other.length(); j++) {
                int replaced = diagonal + (one.regionMatches(true, i, other, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[other.length()];
    }
}
