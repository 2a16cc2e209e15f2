package io.logboom.step;

import io.logboom.bytes.Bytes;
import io.logboom.record.Failure;
import io.logboom.record.Field;
import io.logboom.record.RecordView;

/** Fails records as {@code invalid: field: reason}. Immutable. */
final class Refusal {
    private final Field field;
    private final Bytes wrong;
    private final Bytes missing;

    Refusal(Field field, String reason) {
        String lead = Failure.INVALID.code() + ": " + field + ": ";
        this.field = field;
        this.wrong = Bytes.of(lead + reason);
        this.missing = Bytes.of(lead + "is missing, but " + reason);
    }

    /** Returns false, as the step then must. */
    boolean of(RecordView record) {
        record.fail(Failure.INVALID);
        record.edit(Field.FAILURE).setText(record.get(field).isPresent() ? wrong : missing);
        return false;
    }
}
