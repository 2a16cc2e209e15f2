package io.logboom.step;

import io.logboom.pattern.ByteMatcher;
import io.logboom.pattern.BytePattern;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.Map;

/** Sets a field for each named group that takes part in the first match. */
public final class Regex implements Step {
    private final Field source;
    private final ByteMatcher matcher;
    private final int[] groups;
    private final Field[] targets;

    public Regex(Field source, BytePattern pattern, Map<Integer, Field> targetsByGroup) {
        this.source = source;
        this.matcher = pattern.matcher();
        this.groups = targetsByGroup.keySet().stream().mapToInt(group -> group).toArray();
        this.targets = targetsByGroup.values().toArray(Field[]::new);
    }

    @Override
    public boolean apply(RecordView record) {
        Value value = record.get(source);
        if (!value.isPresent()) {
            return true;
        }
        byte[] text = value.bytes();
        matcher.reset(text, value.start(), value.end());
        if (matcher.find()) {
            for (int i = 0; i < groups.length; i++) {
                int start = matcher.start(groups[i]);
                if (start >= 0) {
                    record.edit(targets[i]).setText(text, start, matcher.end(groups[i]));
                }
            }
        }
        return true;
    }
}
