package io.logboom.encode;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Utf8;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import org.jspecify.annotations.Nullable;

/** Writes one field as text: "-" if it is missing, structured data as JSON, and {@code raw} byte for byte. */
public final class FieldText implements Encoder {
    private final Field field;
    private final boolean verbatim;
    private @Nullable StructuredDataJson structuredData;

    public FieldText(Field field) {
        this.field = field;
        this.verbatim = field.equals(Field.RAW);
    }

    @Override
    public void append(Bytes out, RecordView record) {
        Value value = record.get(field);
        if (!value.isPresent()) {
            out.append('-');
        } else if (verbatim) {
            out.append(value.bytes(), value.start(), value.end());
        } else if (value.kind() != Value.Kind.STRUCTURED_DATA) {
            Utf8.appendRepaired(out, value.bytes(), value.start(), value.end());
        } else {
            if (structuredData == null) {
                structuredData = new StructuredDataJson();
            }
            structuredData.append(out, value);
        }
    }
}
