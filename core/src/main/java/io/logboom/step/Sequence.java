package io.logboom.step;

import io.logboom.record.RecordView;
import java.util.List;
import java.util.function.Supplier;

/** Steps in order, up to the first that ends the record's steps. */
public final class Sequence implements Step {
    private final Step[] steps;

    private Sequence(Step[] steps) {
        this.steps = steps;
    }

    /** Makes one thread's instances. */
    public static Step of(List<Supplier<Step>> steps) {
        return steps.size() == 1
                ? steps.getFirst().get()
                : new Sequence(steps.stream().map(Supplier::get).toArray(Step[]::new));
    }

    @Override
    public boolean apply(RecordView record) {
        for (Step step : steps) {
            if (!step.apply(record)) {
                return false;
            }
        }
        return true;
    }
}
