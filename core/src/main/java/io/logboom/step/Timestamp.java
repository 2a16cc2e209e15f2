package io.logboom.step;

import io.logboom.condition.Stamps;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import io.logboom.time.TimeFormat;
import io.logboom.time.Zone;
import org.jspecify.annotations.Nullable;

/** Takes the record's time from a field. */
public final class Timestamp implements Step {
    private final Field source;
    private final Stamps stamps;
    private final Refusal refusal;

    public Timestamp(Field source, @Nullable TimeFormat format) {
        this.source = source;
        this.stamps = new Stamps(format);
        this.refusal = new Refusal(
                source,
                format == null ? "must be a time in RFC 3339 or epoch seconds" : "must be a time in the given format");
    }

    @Override
    public boolean apply(RecordView record) {
        Value text = record.get(source);
        Zone zone = record.sender().zone();
        return (text.isPresent()
                        && stamps.read(
                                text.bytes(), text.start(), text.end(), zone, record.received(), record.timestamp()))
                || refusal.of(record);
    }
}
