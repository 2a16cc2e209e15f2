package io.logboom.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.List;

/** Splits a field at every separator into named strings, and refuses too few or too many. */
public final class Columns implements Step {
    private final Field source;
    private final byte[] separator;
    private final Field[] names;
    private final int[] ends;
    private final Refusal tooFew;
    private final Refusal tooMany;

    public Columns(Field source, String separator, List<Field> names) {
        this.source = source;
        this.separator = separator.getBytes(UTF_8);
        this.names = names.toArray(Field[]::new);
        this.ends = new int[names.size()];
        this.tooFew = new Refusal(source, "must have " + names.size() + " columns, and has too few");
        this.tooMany = new Refusal(source, "must have " + names.size() + " columns, and has too many");
    }

    @Override
    public boolean apply(RecordView record) {
        Value value = record.get(source);
        if (!value.isPresent()) {
            return tooFew.of(record);
        }
        byte[] text = value.bytes();
        int start = value.start();
        int end = value.end();
        int at = start;
        for (int i = 0; i < ends.length; i++) {
            if (at > end) {
                return tooFew.of(record);
            }
            ends[i] = Needle.indexOf(text, at, end, separator, 0, separator.length);
            at = ends[i] + separator.length;
        }
        if (at <= end) {
            return tooMany.of(record);
        }
        for (int i = 0; i < ends.length; i++) {
            record.edit(names[i]).setText(text, start, ends[i]);
            start = ends[i] + separator.length;
        }
        return true;
    }
}
