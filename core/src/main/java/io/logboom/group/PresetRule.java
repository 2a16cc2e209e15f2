package io.logboom.group;

import static io.logboom.group.Trace.LOG;
import static io.logboom.group.Trace.OPENS;
import static io.logboom.group.Trace.STATE_BITS;

import io.logboom.time.Moment;
import io.logboom.time.StampFinder;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows several presets at once. Each trace has its own bits of the state. */
final class PresetRule implements Rule {
    private static final int OWN_STATE = (1 << STATE_BITS) - 1;

    private final Trace[] traces;
    private final boolean headerless;
    private final @Nullable StampFinder stamps;
    private final Moment stamp = new Moment();

    PresetRule(Set<Preset> presets) {
        traces = presets.stream()
                .map(preset -> preset.trace)
                .filter(Objects::nonNull)
                .toArray(Trace[]::new);
        headerless = presets.contains(Preset.HEADERLESS);
        stamps = presets.contains(Preset.TIMESTAMP) ? new StampFinder(StampFinder.Settings.DEFAULT) : null;
    }

    @Override
    public int judge(int state, Line line) {
        line.trim();
        if (line.isBlank()) {
            return state | (line.followsDoubt ? MAYBE : JOINS);
        }
        int next = 0;
        int doubting = 0;
        int flagsInTrace = 0;
        int flagsOutside = 0;
        for (int i = 0; i < traces.length; i++) {
            int before = state >>> (i * STATE_BITS) & OWN_STATE;
            int verdict = traces[i].judge(before, line);
            int after = (verdict & OWN_STATE) << (i * STATE_BITS);
            next |= after;
            doubting |= (verdict & MAYBE) == 0 ? 0 : after;
            flagsInTrace |= before == LOG ? 0 : verdict;
            flagsOutside |= before == LOG ? verdict : 0;
        }
        int flags = flagsInTrace | flagsOutside;
        int certain = next & ~doubting;
        if ((flags & OPENS) != 0) {
            return certain;
        }
        if ((flags & JOINS) != 0) {
            // Only the trace that raised a doubt can settle it.
            return line.followsDoubt && (flagsInTrace & JOINS) == 0 ? certain : JOINS | certain;
        }
        if (headerless && !line.hasPriority()) {
            return JOINS | next;
        }
        if (stamps != null) {
            boolean stamped = stamps.find(
                    line.text, line.start, line.end, line.record.sender().zone(), line.record.received(), stamp);
            return stamped ? certain : JOINS | next;
        }
        return certain != 0 ? certain : (flags & MAYBE) | next;
    }
}
