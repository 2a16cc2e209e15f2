package io.logboom.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.condition.Condition;
import io.logboom.condition.ValueShapes;
import io.logboom.condition.ValueTest;
import io.logboom.record.Field;
import io.logboom.record.Priority;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads conditions, and the tests in them. */
final class ConditionSettings {
    private static final Map<Field, List<String>> NAMES =
            Map.of(Field.SEVERITY, Priority.SEVERITIES, Field.FACILITY, Priority.FACILITIES);
    private static final List<String> TESTS = List.of("matches", "cidr", "type", "min", "max", "exists", "not");

    private final KnownFields fields;

    ConditionSettings(KnownFields fields) {
        this.fields = fields;
    }

    Condition read(Setting condition) {
        List<Condition.Clause> clauses = new ArrayList<>();
        if (!condition.isMapping() || condition.entries().isEmpty()) {
            condition.problem("needs fields with tests, such as {severity: [crit, err]}");
            return new Condition(clauses);
        }
        condition.entries().forEach((name, test) -> clauses.add(name.equals("any") ? any(test) : onField(name, test)));
        return new Condition(List.copyOf(clauses));
    }

    private Condition.Clause any(Setting any) {
        if (!any.isList() || any.items().isEmpty()) {
            any.problem("needs a list of conditions, such as [{app: sshd}, {facility: auth}]");
            return new Condition.Any(List.of());
        }
        return new Condition.Any(any.items().stream().map(this::read).toList());
    }

    private Condition.Clause onField(String name, Setting test) {
        Field field = fields.read(test, name);
        // Once a step sets severity, it can be anything.
        return new Condition.OnField(field, test(test, fields.isWritten(field) ? null : NAMES.get(field)));
    }

    /** {@code names} are the only values that the field can have, if that is known. */
    private static ValueTest test(Setting test, @Nullable List<String> names) {
        if (test.isMapping()) {
            return ValueTest.all(parts(test, names));
        }
        if (test.items().isEmpty()) {
            test.problem("needs a value, a list of values, or a test such as {exists: true}");
        }
        List<String> values = new ArrayList<>();
        List<ValueTest> alternatives = new ArrayList<>();
        for (Setting item : test.items()) {
            if (item.isMapping()) {
                alternatives.add(test(item, names));
            } else {
                values.add(item.value("", text -> known(text, names)));
            }
        }
        if (!values.isEmpty()) {
            alternatives.addFirst(ValueTest.oneOf(values));
        }
        return ValueTest.any(alternatives);
    }

    private static String known(String text, @Nullable List<String> names) {
        return names == null ? text : Values.choice(text, names.stream().collect(Collectors.toMap(n -> n, n -> n)));
    }

    private static List<ValueTest> parts(Setting test, @Nullable List<String> names) {
        if (test.entries().isEmpty()) {
            test.problem("needs a test. Use one of: " + String.join(", ", TESTS));
        }
        List<ValueTest> parts = new ArrayList<>();
        test.entries().forEach((key, part) -> {
            ValueTest read = switch (key) {
                case "matches" -> anyOf(part, ValueTest::matches);
                case "cidr" -> anyOf(part, ConditionSettings::network);
                case "type" -> anyOf(part, text -> Values.choice(text, ValueTest.TYPES));
                case "min", "max" -> part.optional(text -> bound(key, text, names));
                case "exists" -> ValueTest.exists(part.flag(true));
                case "not" -> test(part, names).negated();
                default -> {
                    part.problem("unknown test. " + Values.suggest(key, TESTS));
                    yield null;
                }
            };
            if (read != null) {
                parts.add(read);
            }
        });
        refuseEmptyRange(test, names);
        return parts;
    }

    private static ValueTest anyOf(Setting list, Function<String, ValueTest> parse) {
        if (list.items().isEmpty()) {
            list.problem("has no value. Give it one, or remove the key");
        }
        return ValueTest.any(list.items().stream()
                .flatMap(item -> Stream.ofNullable(item.optional(parse)))
                .toList());
    }

    private static ValueTest network(String text) {
        return ValueTest.inNetwork(
                text.strip().split("/", 2)[0], Network.parse(text).prefixLength());
    }

    private static ValueTest bound(String key, String text, @Nullable List<String> names) {
        if (names != null) {
            throw new IllegalArgumentException(
                    "compares numbers, and this field holds names. List them, from: " + String.join(", ", names));
        }
        return key.equals("min")
                ? ValueTest.between("be at least " + text, number(text), Double.POSITIVE_INFINITY)
                : ValueTest.between("be at most " + text, Double.NEGATIVE_INFINITY, number(text));
    }

    private static void refuseEmptyRange(Setting test, @Nullable List<String> names) {
        if (names == null
                && test.get("min").value(Double.NaN, ConditionSettings::number)
                        > test.get("max").value(Double.NaN, ConditionSettings::number)) {
            test.problem("min is above max, so no value can pass. Swap them");
        }
    }

    private static double number(String text) {
        byte[] bytes = text.strip().getBytes(UTF_8);
        double number = ValueShapes.number(bytes, 0, bytes.length);
        if (Double.isNaN(number)) {
            throw new IllegalArgumentException("\"%s\" is not a number, such as 500 or 0.25".formatted(text));
        }
        return number;
    }
}
