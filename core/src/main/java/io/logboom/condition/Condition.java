package io.logboom.condition;

import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Clauses that must all hold for a record. Immutable. */
public record Condition(List<Clause> clauses) {
    public sealed interface Clause {
        /** For one thread. */
        Predicate<RecordView> predicate();

        /** The field that a refusal names. */
        Field field();

        /** What is wrong with a record that fails it. It never quotes the record, which may hold anything. */
        String reason();
    }

    public record OnField(Field field, ValueTest test) implements Clause {
        @Override
        public Predicate<RecordView> predicate() {
            Predicate<Value> check = test.perThread().get();
            return record -> check.test(record.get(field));
        }

        @Override
        public String reason() {
            return "must " + test.demand();
        }
    }

    /** At least one of the alternatives, of which there are some, and none empty. */
    public record Any(List<Condition> alternatives) implements Clause {
        @Override
        public Predicate<RecordView> predicate() {
            return Junction.of(alternatives.stream().map(Condition::predicate).toList(), true);
        }

        @Override
        public Field field() {
            return alternatives.getFirst().clauses().getFirst().field();
        }

        @Override
        public String reason() {
            return "none of these holds: " + described();
        }

        private String described() {
            return alternatives.stream().map(Condition::described).collect(Collectors.joining("; or "));
        }
    }

    /** For one thread. */
    public Predicate<RecordView> predicate() {
        return Junction.of(clauses.stream().map(Clause::predicate).toList(), false);
    }

    private String described() {
        return clauses.stream()
                .map(clause -> clause instanceof Any any
                        ? "(" + any.described() + ")"
                        : clause.field() + " " + clause.reason())
                .collect(Collectors.joining(" and "));
    }
}
