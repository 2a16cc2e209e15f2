package io.logboom.step;

import io.logboom.bytes.Bytes;
import io.logboom.encode.Encoder;
import io.logboom.encode.Template;
import io.logboom.record.Field;
import io.logboom.record.Value;

/** The steps that set, move or remove one field. Each call makes one thread's instance. */
public final class Edits {
    private Edits() {}

    /** A UUID whose time is the record's receipt. */
    public static Step id(Field target) {
        Uuids uuids = new Uuids();
        return written(
                target, (out, record) -> uuids.append(out, record.received().micros() / 1000));
    }

    /** {@code json} is a valid number or literal. */
    public static Step setJson(Field target, String json) {
        Bytes value = Bytes.of(json);
        return record -> {
            record.edit(target).set(Value.Kind.JSON, value.array(), 0, value.length());
            return true;
        };
    }

    public static Step set(Field target, Template template, String input) {
        return written(target, template.encoder(input));
    }

    private static Step written(Field target, Encoder encoder) {
        // Not the record's scratch: reading a time appends to that, in the middle of this text.
        Bytes text = new Bytes();
        return record -> {
            text.clear();
            encoder.append(text, record);
            record.edit(target).setText(text);
            return true;
        };
    }

    /** An absent field leaves the target alone. The two must differ. */
    public static Step rename(Field from, Field to) {
        return record -> {
            Value value = record.get(from);
            if (value.isPresent()) {
                record.edit(to).set(value);
                value.clear();
            }
            return true;
        };
    }

    public static Step remove(Field field) {
        return record -> {
            record.get(field).clear();
            return true;
        };
    }
}
