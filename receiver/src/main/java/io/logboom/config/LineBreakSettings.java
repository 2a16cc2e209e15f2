package io.logboom.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logboom.frame.PatternFraming;
import io.logboom.group.Grouping;
import io.logboom.group.MergeRules;
import io.logboom.log.Reasons;
import io.logboom.parse.FrameParser;
import io.logboom.parse.Transcoder;
import io.logboom.pattern.BytePattern;
import io.logboom.stream.Decoding;
import io.logboom.time.StampFinder;
import io.logboom.time.TimeFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** Reads an input's {@code line_break}, which is Splunk's way to say how lines are cut and joined. */
final class LineBreakSettings {
    private static final int DEFAULT_TRUNCATE = 10_000;
    private static final int DEFAULT_MAX_EVENTS = 256;

    private enum Type {
        AUTO,
        ADVANCED,
        CONFIG
    }

    private final Setting setting;
    private BytePattern breaker = breaker("([\\r\\n]+)");
    private int truncate = DEFAULT_TRUNCATE;
    private int maxLines = DEFAULT_MAX_EVENTS;
    private MergeRules rules = MergeRules.byDate(true);
    private Charset charset;

    private LineBreakSettings(Setting setting, Charset charset) {
        this.setting = setting;
        this.charset = charset;
    }

    static Decoding read(Setting lineBreak, int maxRecord, FrameParser.Settings parsing, Setting inputCharset) {
        LineBreakSettings settings = new LineBreakSettings(lineBreak, parsing.charset());
        Map<String, Type> types = Map.of("auto", Type.AUTO, "advanced", Type.ADVANCED, "config", Type.CONFIG);
        Type type = lineBreak.get("type").required("type: auto", text -> Values.choice(text, types));
        if (type == Type.ADVANCED) {
            settings.readAdvanced();
        } else if (type == Type.CONFIG) {
            settings.readProps();
        }
        if (inputCharset.isPresent() && !settings.charset.equals(parsing.charset())) {
            inputCharset.problem(
                    "differs from the props.conf's CHARSET, " + settings.charset + ". Remove one of the two");
        }
        return settings.decoding(maxRecord, parsing);
    }

    private void readAdvanced() {
        breaker = setting.get("line_breaker").value(breaker, LineBreakSettings::breaker);
        truncate = setting.get("truncate").integer(truncate, 0, Integer.MAX_VALUE);
        rules = MergeRules.byDate(setting.get("merge").flag(true));
    }

    private void readProps() {
        Setting inline = setting.get("props_conf");
        Setting file = setting.get("props_file");
        if (inline.isPresent() == file.isPresent()) {
            setting.problem("type: config needs either props_conf or props_file, for example: props_file: props.conf");
        }
        Setting source = file.isPresent() ? file : inline;
        String text = source.value("", value -> file.isPresent() ? textOf(file.resolve(value)) : value);
        PropsStanza props = new PropsStanza(text, source, setting.get("sourcetype"));
        breaker = props.value("LINE_BREAKER", breaker, LineBreakSettings::breaker);
        truncate = props.value("TRUNCATE", truncate, value -> count(value, 0));
        maxLines = props.value("MAX_EVENTS", maxLines, value -> count(value, 1));
        charset = props.value("CHARSET", charset, LineBreakSettings::charset);
        StampFinder.Settings stamps = stamps(props);
        rules = new MergeRules(
                props.flag("SHOULD_LINEMERGE", true),
                props.flag("BREAK_ONLY_BEFORE_DATE", true),
                props.optional("BREAK_ONLY_BEFORE", BytePattern::compile),
                props.optional("MUST_BREAK_AFTER", BytePattern::compile),
                props.optional("MUST_NOT_BREAK_AFTER", BytePattern::compile),
                props.optional("MUST_NOT_BREAK_BEFORE", BytePattern::compile),
                props.value("DATETIME_CONFIG", true, value -> readsStamps(value, source)) ? stamps : null);
        if (rules.stamps() == null
                && rules.shouldMerge()
                && rules.breakOnlyBefore() == null
                && rules.mustBreakAfter() == null) {
            source.note(
                    "with time stamps off, no line starts an event, so lines are merged up to MAX_EVENTS. For an event"
                            + " a line, set SHOULD_LINEMERGE = false");
        }
        props.reportUnread(setting.get("ignore"));
    }

    private static StampFinder.Settings stamps(PropsStanza props) {
        int lookahead = props.value(
                "MAX_TIMESTAMP_LOOKAHEAD", StampFinder.Settings.DEFAULT.lookahead(), value -> count(value, -1));
        return new StampFinder.Settings(
                props.optional("TIME_PREFIX", BytePattern::compile),
                props.optional("TIME_FORMAT", TimeFormat::compile),
                lookahead > 0 ? lookahead : Integer.MAX_VALUE,
                props.optional("TZ", Zones::parse));
    }

    private static boolean readsStamps(String datetimeConfig, Setting source) {
        boolean off = datetimeConfig.equalsIgnoreCase("CURRENT") || datetimeConfig.equalsIgnoreCase("NONE");
        if (!off) {
            source.note(
                    "ignores the file that DATETIME_CONFIG names, and finds time stamps by its own rules or TIME_FORMAT");
        }
        return !off;
    }

    /** People write rows of nines for "no limit". */
    private static int count(String text, int min) {
        return text.matches("[1-9]\\d{9,}") ? Integer.MAX_VALUE : Values.integer(text, min, Integer.MAX_VALUE);
    }

    private static Charset charset(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "AUTO" ->
                throw new IllegalArgumentException("a charset is never guessed. Name it, such as UTF-8 or ISO-8859-1");
            case "LATIN-1" -> DecodingSettings.charset("ISO-8859-1");
            default -> DecodingSettings.charset(name);
        };
    }

    /** It may take no character, as {@code ()(?=<event>)} does, but it must ask for one. */
    private static BytePattern breaker(String source) {
        BytePattern pattern = BytePattern.compileOverLines(source);
        if (pattern.matcher().test(new byte[0], 0, 0)) {
            throw new IllegalArgumentException(
                    "can match empty text, so it would break everywhere. Make it take a character, with + for *");
        }
        return pattern;
    }

    /** A comment in another charset does no harm, so bad bytes are not refused. */
    private static String textOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + " cannot be read: " + Reasons.of(e), e);
        }
    }

    /** A reload must notice a props.conf that has changed under the same name. */
    static String fileFingerprint(Setting lineBreak) {
        if (!lineBreak.isMapping() || !lineBreak.get("type").text("").strip().equalsIgnoreCase("config")) {
            return "";
        }
        Setting file = lineBreak.get("props_file");
        return file.value("", path -> textOf(file.resolve(path)));
    }

    private Decoding decoding(int maxRecord, FrameParser.Settings parsing) {
        if (truncate > maxRecord) {
            setting.note(
                    "a line is cut at max_record (%s) before it reaches the %d bytes at which it would be truncated. Raise max_record to keep such lines whole"
                            .formatted(Values.sizeText(maxRecord), truncate));
        }
        Duration maxAge = setting.get("max_age").duration(DecodingSettings.DEFAULT_MAX_AGE);
        String joiner = setting.get("joiner").text("\n");
        return new Decoding(
                new PatternFraming(breaker, PatternFraming.Role.DELIMITER, maxAge),
                maxRecord,
                truncate == 0 ? Decoding.NEVER_TRUNCATE : truncate,
                Transcoder.cutterFor(charset),
                new FrameParser.Settings(parsing.syslog(), charset, parsing.unescape()),
                new Grouping(rules::rule, Grouping.Streams.BY_HEADER, maxLines, maxAge, maxRecord, joiner));
    }
}
