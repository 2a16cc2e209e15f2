package io.logboom.config;

import static java.util.stream.Collectors.toMap;

import io.logboom.group.Grouping;
import io.logboom.group.Preset;
import io.logboom.group.Rule;
import io.logboom.pattern.ByteMatcher;
import io.logboom.pattern.BytePattern;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an input's {@code multiline}. */
final class MultilineSettings {
    private static final int DEFAULT_MAX_LINES = 1000;
    private static final int HEKA_MAX_LINES = 99;
    private static final Map<String, Preset> PRESETS = Stream.of(Preset.values())
            .collect(toMap(preset -> preset.name().toLowerCase(Locale.ROOT), preset -> preset));

    private MultilineSettings() {}

    /** Null if it is absent. */
    static @Nullable Grouping read(Setting multiline, int maxRecord, String joiner, boolean syslog) {
        if (!multiline.isPresent()) {
            return null;
        }
        Setting start = multiline.get("start");
        Setting end = multiline.get("end");
        Setting runs = multiline.get("grouping");
        Setting preset = multiline.get("preset");
        if (Stream.of(start, end, runs, preset).filter(Setting::isPresent).count() != 1) {
            multiline.problem("needs exactly one of start, end, grouping and preset, for example: {preset: java}");
        }
        Set<Preset> presets = presets(preset, syslog);
        Supplier<Rule> rule = () -> Preset.rule(presets);
        rule = byPattern(start, Rule::startingAt, rule);
        rule = byPattern(end, Rule::endingAt, rule);
        rule = byPattern(runs, member -> Rule.runsOf(line -> line.matches(member)), rule);
        return new Grouping(
                rule,
                Preset.streams(presets),
                multiline.get("max_lines").integer(runs.isPresent() ? HEKA_MAX_LINES : DEFAULT_MAX_LINES, 1, 1_000_000),
                multiline.get("max_age").duration(DecodingSettings.DEFAULT_MAX_AGE),
                DecodingSettings.size(multiline.get("max_size"), maxRecord),
                multiline.get("joiner").text(joiner));
    }

    private static Supplier<Rule> byPattern(
            Setting setting, Function<ByteMatcher, Rule> rule, Supplier<Rule> otherwise) {
        BytePattern pattern = setting.optional(BytePattern::compile);
        return pattern == null ? otherwise : () -> rule.apply(pattern.matcher());
    }

    private static Set<Preset> presets(Setting preset, boolean syslog) {
        Set<Preset> presets = EnumSet.noneOf(Preset.class);
        preset.items().forEach(name -> presets.add(name.choice(Preset.JAVA, PRESETS)));
        if (preset.isPresent() && presets.isEmpty()) {
            preset.problem("names no preset. " + Values.suggest("", PRESETS.keySet()));
        }
        if (presets.contains(Preset.HEADERLESS) && !syslog) {
            preset.problem("headerless goes by syslog's <PRI>, which parse: none does not read. Set parse: syslog");
        }
        return presets;
    }
}
