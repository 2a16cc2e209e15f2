package io.logboom.step;

import io.logboom.record.RecordView;
import java.util.function.Predicate;

/** One thread's instance of a step. The values that it sets may borrow its buffers until its next record. */
@FunctionalInterface
public interface Step {
    /** Returns false if the record ends its steps here: it has failed, or else it is dropped. */
    boolean apply(RecordView record);

    default Step onlyWhen(Predicate<RecordView> condition) {
        return record -> !condition.test(record) || apply(record);
    }
}
