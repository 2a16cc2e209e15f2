package io.logboom.record;

import io.logboom.bytes.Bytes;
import io.logboom.time.Moment;

/** A copy of a record's header, for the pieces that follow it in later reads. Reused. */
public final class SavedHeader {
    private static final Field[] FIELDS = {
        Field.HOST, Field.APP, Field.PROCID, Field.MSGID, Field.FACILITY, Field.SEVERITY, Field.STRUCTURED_DATA
    };

    private final Bytes bytes = new Bytes();
    private final Value.Kind[] kinds = new Value.Kind[FIELDS.length];
    private final int[] ends = new int[FIELDS.length];
    private final Moment timestamp = new Moment();

    public void copyFrom(RecordView record) {
        bytes.clear();
        timestamp.set(record.timestamp());
        for (int i = 0; i < FIELDS.length; i++) {
            Value value = record.get(FIELDS[i]);
            if (value.isPresent()) {
                bytes.append(value.bytes(), value.start(), value.end());
            }
            kinds[i] = value.kind();
            ends[i] = bytes.length();
        }
    }

    /** The record borrows this copy's bytes. */
    public void applyTo(RecordView record) {
        record.timestamp().set(timestamp);
        for (int i = 0; i < FIELDS.length; i++) {
            record.edit(FIELDS[i]).set(kinds[i], bytes.array(), i == 0 ? 0 : ends[i - 1], ends[i]);
        }
    }

    public int heldBytes() {
        return bytes.capacity();
    }
}
