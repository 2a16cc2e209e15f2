package io.logboom.condition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.bytes.KeyTable;
import io.logboom.pattern.BytePattern;
import io.logboom.record.Value;
import io.logboom.time.Moment;
import io.logboom.time.Zone;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A test of one value. Immutable. An absent value passes only {@code exists(false)} and negations.
 *
 * @param demand completes "it must", as in "be an IP address"
 * @param perThread makes the predicate for one thread
 */
public record ValueTest(String demand, Supplier<Predicate<Value>> perThread) {
    /** The tests of {@code type}, by name. */
    public static final Map<String, ValueTest> TYPES = Map.of(
            "ip", ofText("be an IP address", () -> new Address()::read),
            "hostname", ofText("be a host name", () -> ValueShapes::isHostname),
            "integer", ofText("be an integer", () -> ValueShapes::isInteger),
            "number", between("be a number", Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY),
            "timestamp", ofText("be a time stamp", ValueTest::stampCheck));

    /** Up to this many values, comparing with each beats hashing. */
    private static final int FEW = 8;

    private interface TextCheck {
        boolean test(byte[] text, int start, int end);
    }

    private static ValueTest ofText(String demand, Supplier<TextCheck> checks) {
        return new ValueTest(demand, () -> {
            TextCheck check = checks.get();
            return value -> value.isPresent() && check.test(value.bytes(), value.start(), value.end());
        });
    }

    private static TextCheck stampCheck() {
        Stamps stamps = new Stamps(null);
        Moment unused = new Moment();
        return (text, start, end) -> stamps.read(text, start, end, Zone.UTC, unused, unused);
    }

    /** Compares text, so 200 is both the number and the string. */
    public static ValueTest oneOf(List<String> values) {
        byte[][] known =
                values.stream().distinct().map(value -> value.getBytes(UTF_8)).toArray(byte[][]::new);
        String demand = known.length > FEW
                ? "be one of the " + known.length + " listed values"
                : (known.length == 1 ? "be " : "be one of ") + String.join(", ", values);
        if (known.length > FEW) {
            KeyTable<KeyTable.Entry> table = new KeyTable<>(); // Only read from here on, so threads may share it.
            Stream.of(known).forEach(value -> table.add(new KeyTable.Entry(value, 0, value.length) {}));
            return ofText(demand, () -> (text, start, end) -> table.find(text, start, end) != null);
        }
        return new ValueTest(demand, () -> value -> value.isPresent() && isAmong(known, value));
    }

    private static boolean isAmong(byte[][] known, Value value) {
        for (byte[] one : known) {
            if (one.length == value.length()
                    && Arrays.equals(one, 0, one.length, value.bytes(), value.start(), value.end())) {
                return true;
            }
        }
        return false;
    }

    public static ValueTest matches(String source) {
        BytePattern pattern = BytePattern.compile(source);
        return ofText("match " + source, () -> pattern.matcher()::test);
    }

    /** The prefix is counted within the family of {@code base}, which must be an address. */
    public static ValueTest inNetwork(String base, int prefixLength) {
        Address network = new Address();
        byte[] bytes = base.getBytes(UTF_8);
        if (!network.read(bytes, 0, bytes.length)) {
            throw new IllegalArgumentException(base + " is not an IP address. Write it with no zone or leading zeros");
        }
        return ofText("be in " + base + "/" + prefixLength, () -> {
            Address address = new Address();
            return (text, start, end) -> address.read(text, start, end) && address.isIn(network, prefixLength);
        });
    }

    /** Both bounds are included. */
    public static ValueTest between(String demand, double min, double max) {
        return ofText(demand, () -> (text, start, end) -> {
            double number = ValueShapes.number(text, start, end);
            return number >= min && number <= max;
        });
    }

    public static ValueTest exists(boolean wanted) {
        return new ValueTest(wanted ? "exist" : "be absent", () -> value -> value.isPresent() == wanted);
    }

    public static ValueTest all(List<ValueTest> tests) {
        return joined(tests, " and ", false);
    }

    public static ValueTest any(List<ValueTest> tests) {
        return joined(tests, " or ", true);
    }

    private static ValueTest joined(List<ValueTest> tests, String word, boolean decisive) {
        return new ValueTest(
                tests.stream().map(ValueTest::demand).collect(Collectors.joining(word)),
                () -> Junction.of(
                        tests.stream().map(test -> test.perThread.get()).toList(), decisive));
    }

    public ValueTest negated() {
        return new ValueTest("not " + demand, () -> perThread.get().negate());
    }
}
