package io.logboom.group;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of multi-line record that are known by name. */
@SuppressWarnings("ImmutableEnumChecker") // A trace has no state.
public enum Preset {
    JAVA(new JavaTrace()),
    PYTHON(new PythonTrace()),
    GO(new GoTrace()),
    DOTNET(new DotnetTrace()),
    RUBY(new RubyTrace()),
    NODE(new NodeTrace()),
    TIMESTAMP(null),
    HEADERLESS(null);

    final @Nullable Trace trace;

    Preset(@Nullable Trace trace) {
        this.trace = trace;
    }

    /** A line joins the one before it if any of the presets says so. */
    public static Rule rule(Set<Preset> presets) {
        return new PresetRule(presets);
    }

    public static Grouping.Streams streams(Set<Preset> presets) {
        if (!presets.contains(HEADERLESS)) {
            return Grouping.Streams.BY_HEADER;
        }
        // By itself it joins only neighbours, so a record need not wait for the next line of its own host.
        return presets.size() == 1 ? Grouping.Streams.ONE : Grouping.Streams.BY_HEADER_WITH_PRIORITY;
    }
}
