package io.logboom.step;

import io.logboom.condition.Condition;
import io.logboom.record.RecordView;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Refuses a record for the first clause that does not hold. */
public final class Validate implements Step {
    private record Rule(Predicate<RecordView> holds, Refusal refusal) {}

    private final Rule[] rules;

    /** {@code shown} hides the config's secrets in a reason. */
    public Validate(Condition condition, UnaryOperator<String> shown) {
        rules = condition.clauses().stream()
                .map(clause -> new Rule(clause.predicate(), new Refusal(clause.field(), shown.apply(clause.reason()))))
                .toArray(Rule[]::new);
    }

    @Override
    public boolean apply(RecordView record) {
        for (Rule rule : rules) {
            if (!rule.holds.test(record)) {
                return rule.refusal.of(record);
            }
        }
        return true;
    }
}
