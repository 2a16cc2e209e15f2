package io.logboom.mask;

import io.logboom.bytes.Bytes;
import io.logboom.record.Field;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.record.Value;

/** Masks a record's message, structured data and raw frame. It never writes to bytes that the record borrows. */
final class Masker implements RecordSink {
    private final Replacer[] rules;
    private final StructuredDataMask structuredData;
    private final RawFrame frame;
    private final RecordSink next;
    private final Bytes room = new Bytes();
    private final Value sentData = new Value();

    Masker(Mask mask, RecordSink next) {
        this.rules = mask.rules().stream().map(Replacer::new).toArray(Replacer[]::new);
        this.structuredData = new StructuredDataMask(rules);
        this.frame = new RawFrame(mask.parsing().charset());
        this.next = next;
    }

    @Override
    public void accept(RecordView record) {
        Value message = record.edit(Field.MESSAGE);
        boolean plain = frame.locate(record.get(Field.RAW), message);
        Value data = record.edit(Field.STRUCTURED_DATA);
        sentData.set(data);
        boolean hit = data.isPresent() && structuredData.replaceIn(data);
        if (!hit) {
            sentData.clear();
        }
        room.clear();
        for (Replacer rule : rules) {
            hit |= rule.replaceIn(message, room);
        }
        // What else the frame holds has not been looked at, so it is left out.
        if (hit || !plain) {
            frame.rebuild(record, sentData);
        }
        next.accept(record);
    }
}
