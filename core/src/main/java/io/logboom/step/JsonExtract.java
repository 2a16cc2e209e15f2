package io.logboom.step;

import io.logboom.json.JsonExtractor;
import io.logboom.json.JsonPath;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.List;

/** Sets a field for each path that is found in a string. Of two paths for one field, the later wins. */
public final class JsonExtract implements Step {
    private final Field source;
    private final Field[] targets;
    private final JsonExtractor extractor;

    public JsonExtract(Field source, List<JsonPath> paths, List<Field> targets) {
        this.source = source;
        this.targets = targets.toArray(Field[]::new);
        this.extractor = new JsonExtractor(paths);
    }

    @Override
    public boolean apply(RecordView record) {
        Value json = record.get(source);
        if (json.kind() == Value.Kind.TEXT) {
            extractor.scan(json.bytes(), json.start(), json.end());
            for (int i = 0; i < targets.length; i++) {
                Value found = extractor.value(i);
                if (found.isPresent()) {
                    record.edit(targets[i]).set(found);
                }
            }
        }
        return true;
    }
}
