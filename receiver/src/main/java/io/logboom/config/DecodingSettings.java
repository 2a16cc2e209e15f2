package io.logboom.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.frame.AutoFramer;
import io.logboom.frame.Framer;
import io.logboom.frame.LineFramer;
import io.logboom.frame.OctetFramer;
import io.logboom.frame.PatternFraming;
import io.logboom.frame.PatternFraming.Role;
import io.logboom.parse.FrameParser;
import io.logboom.parse.Transcoder;
import io.logboom.pattern.BytePattern;
import io.logboom.stream.Decoding;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads how an input turns bytes into records. */
final class DecodingSettings {
    static final Duration DEFAULT_MAX_AGE = Duration.ofSeconds(2);

    private static final Map<String, Framer.Factory> FRAMINGS =
            Map.of("auto", AutoFramer::new, "lines", LineFramer::new, "octet", OctetFramer::new);

    private DecodingSettings() {}

    static Decoding read(Setting input) {
        Setting lineBreak = input.get("line_break");
        Setting framing = input.get("framing");
        Setting multiline = input.get("multiline");
        boolean syslog = input.get("parse").choice(!lineBreak.isPresent(), Map.of("syslog", true, "none", false));
        Charset charset = input.get("charset").value(UTF_8, DecodingSettings::charset);
        int maxRecord = size(input.get("max_record"), Decoding.DEFAULT_MAX_RECORD);
        FrameParser.Settings parsing =
                new FrameParser.Settings(syslog, charset, input.get("unescape").flag(false));
        if (lineBreak.isPresent()) {
            for (Setting excluded : List.of(framing, multiline)) {
                if (excluded.isPresent()) {
                    excluded.problem(
                            "cannot be used with line_break, which cuts and joins lines itself. Remove one of the two");
                }
            }
            return LineBreakSettings.read(lineBreak, maxRecord, parsing, input.get("charset"));
        }
        Framer.Factory framer = framing.isMapping()
                ? byPattern(framing)
                : framing.choice(syslog ? AutoFramer::new : LineFramer::new, FRAMINGS);
        Role role = framer instanceof PatternFraming pattern ? pattern.role() : null;
        return new Decoding(
                framer,
                framing.isMapping() && framing.get("pattern").isPresent()
                        ? size(framing.get("max_size"), maxRecord)
                        : maxRecord,
                Decoding.NEVER_TRUNCATE,
                Transcoder.cutterFor(charset),
                parsing,
                MultilineSettings.read(multiline, maxRecord, role == Role.KEPT_DELIMITER ? "" : "\n", syslog));
    }

    static int size(Setting size, int fallback) {
        return (int) size.size(fallback, 16, 128 * Values.MIB);
    }

    private static Framer.Factory byPattern(Setting framing) {
        Setting delimiter = framing.get("delimiter");
        Setting pattern = framing.get("pattern");
        Duration maxAge = framing.get("max_age").duration(DEFAULT_MAX_AGE);
        if (delimiter.isPresent() == pattern.isPresent()) {
            framing.problem("needs either delimiter or pattern, for example: {delimiter: '\\n\\n'}");
        }
        BytePattern compiled;
        Role role;
        if (pattern.isPresent()) {
            compiled = pattern.optional(DecodingSettings::framingPattern);
            role = framing.get("location").choice(Role.START, Map.of("start", Role.START, "end", Role.END));
        } else {
            compiled = delimiter.optional(DecodingSettings::delimiter);
            role = framing.get("keep_delimiter").flag(false) ? Role.KEPT_DELIMITER : Role.DELIMITER;
        }
        return compiled == null ? LineFramer::new : new PatternFraming(compiled, role, maxAge);
    }

    private static BytePattern framingPattern(String source) {
        BytePattern pattern = BytePattern.compileOverLines(source);
        if (pattern.canBeEmpty(0)) {
            throw new IllegalArgumentException(
                    "can match empty text, so it would cut where nothing stands. Make it take a character, with + for *");
        }
        return pattern;
    }

    private static BytePattern delimiter(String source) {
        BytePattern pattern = framingPattern(source);
        if (pattern.groupCount() > 1) {
            throw new IllegalArgumentException(
                    "has %d capture groups, but only one group can be the delimiter. Write the others as (?:...)"
                            .formatted(pattern.groupCount()));
        }
        return pattern;
    }

    static String fingerprint(Setting input) {
        return Stream.of("parse", "charset", "framing", "multiline", "line_break", "max_record", "unescape", "timezone")
                        .map(key -> input.get(key).fingerprint())
                        .collect(Collectors.joining("\n"))
                + LineBreakSettings.fileFingerprint(input.get("line_break"));
    }

    static Charset charset(String name) {
        Charset charset = Charset.forName(name.strip(), null);
        if (charset == null) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a known charset. Use one such as UTF-8, ISO-8859-1 or Shift_JIS".formatted(name));
        }
        if (!Transcoder.isAsciiCompatible(charset)) {
            throw new IllegalArgumentException(
                    name + " is not ASCII-compatible, so its frames cannot be found. Have the sender use UTF-8");
        }
        return charset;
    }
}
