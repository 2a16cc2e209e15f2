package io.logboom.config;

import io.logboom.config.PropsConf.Entry;
import io.logboom.log.Reasons;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The chosen stanza of a props.conf. As with {@link Setting}, a bad value is reported and gives the fallback. */
final class PropsStanza {
    private static final Pattern CHANGES_DATA = Pattern.compile("(?:SEDCMD|TRANSFORMS|RULESET)(?:-.*)?");
    private static final Pattern QUOTED_OR_COMMENTED = Pattern.compile("\"[^\"]*\"|.*\\s#\\s.*");

    /** Where the text came from, which is where its problems are reported. */
    private final Setting source;

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Set<String> asked = new HashSet<>();

    PropsStanza(String text, Setting source, Setting sourcetype) {
        this.source = source;
        PropsConf file = new PropsConf(text);
        file.problems().forEach(source::problem);
        for (Entry entry : file.entries(choose(file.names(), sourcetype))) {
            entries.put(entry.key().toUpperCase(Locale.ROOT), entry);
        }
        entries.values().removeIf(entry -> entry.value().isEmpty());
    }

    private static String choose(List<String> names, Setting sourcetype) {
        String wanted = sourcetype.optional(String::strip);
        if (wanted == null) {
            if (names.size() > 1 && !sourcetype.isPresent()) {
                sourcetype.problem(
                        "is missing, and the props.conf has several stanzas. Use one of: " + String.join(", ", names));
            }
            return names.size() == 1 ? names.getFirst() : PropsConf.DEFAULT;
        }
        if (!names.contains(wanted) && !wanted.equals(PropsConf.DEFAULT)) {
            sourcetype.problem("the props.conf has no stanza [%s]. %s"
                    .formatted(wanted, names.isEmpty() ? "Remove sourcetype" : Values.suggest(wanted, names)));
        }
        return wanted;
    }

    <T> @Nullable T optional(String key, Function<String, T> parse) {
        asked.add(key);
        Entry entry = entries.get(key);
        if (entry != null && QUOTED_OR_COMMENTED.matcher(entry.value()).matches()) {
            source.note(placeOf(entry)
                    + ": quotes and a # are part of the value, as in Splunk. Remove them unless that is meant");
        }
        try {
            return entry == null ? null : parse.apply(entry.value());
        } catch (IllegalArgumentException e) {
            source.problem(placeOf(Objects.requireNonNull(entry)) + ": " + Reasons.of(e));
            return null;
        }
    }

    <T> T value(String key, T fallback, Function<String, T> parse) {
        return Objects.requireNonNullElse(optional(key, parse), fallback);
    }

    boolean flag(String key, boolean fallback) {
        return value(key, fallback, text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "t", "y" -> true;
            case "0", "f", "n" -> false;
            default -> Values.flag(text);
        });
    }

    private static String placeOf(Entry entry) {
        return "line %d, %s".formatted(entry.line(), entry.key());
    }

    /** Call once all keys are read. Lists the others, and refuses those that change data unless they are ignored. */
    void reportUnread(Setting ignore) {
        List<Pattern> ignored = new ArrayList<>();
        for (Setting item : ignore.items()) {
            String name = item.text("").strip().toUpperCase(Locale.ROOT);
            ignored.add(Pattern.compile(Pattern.quote(name).replace("*", "\\E.*\\Q")));
        }
        List<String> unread = new ArrayList<>();
        entries.forEach((key, entry) -> {
            if (CHANGES_DATA.matcher(key).matches()
                    && ignored.stream().noneMatch(name -> name.matcher(key).matches())) {
                source.problem(("%s: masks, drops or routes data in Splunk, and would do nothing here. Do the same with"
                                + " mask or steps, and then name it in ignore: [%s]")
                        .formatted(placeOf(entry), entry.key()));
            } else if (!asked.contains(key)) {
                String meant = Values.nearest(key, asked);
                unread.add(meant == null ? entry.key() : "%s (did you mean %s?)".formatted(entry.key(), meant));
            }
        });
        if (!unread.isEmpty()) {
            source.note("ignores " + String.join(", ", unread));
        }
    }
}
