package io.logboom.config;

import io.logboom.mask.Mask;
import io.logboom.mask.MaskRule;
import io.logboom.pattern.BytePattern;
import io.logboom.stream.Decoding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an input's mask. */
final class MaskSettings {
    private MaskSettings() {}

    /** Null if it has no rules. */
    static @Nullable Mask read(Setting mask, Decoding decoding) {
        List<MaskRule> rules = new ArrayList<>();
        for (Setting rule : mask.items()) {
            BytePattern pattern = rule.get("matches").required("matches: 'password=\\S+'", MaskSettings::pattern);
            Setting with = rule.get("with");
            if (pattern != null) {
                rules.add(with.value(MaskRule.of(pattern, "***"), text -> MaskRule.of(pattern, text)));
            }
        }
        return rules.isEmpty() ? null : new Mask(List.copyOf(rules), decoding.parsing());
    }

    private static BytePattern pattern(String source) {
        BytePattern pattern = BytePattern.compile(source);
        if (pattern.canBeEmpty(0)) {
            throw new IllegalArgumentException(
                    "can match no text at all, and so everywhere. Make it take a character, with + for *");
        }
        return pattern;
    }
}
