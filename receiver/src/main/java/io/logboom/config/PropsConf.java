package io.logboom.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The syntax of Splunk's props.conf: stanzas of keys and values. A stanza may come twice, and the last value counts. */
final class PropsConf {
    static final String DEFAULT = "default";

    private static final Pattern STANZA = Pattern.compile("\\[(.*?)]\\s*(?:#.*)?");

    record Entry(String key, String value, int line) {}

    private final Map<String, Map<String, Entry>> stanzas = new LinkedHashMap<>();
    private final List<String> problems = new ArrayList<>();

    PropsConf(String text) {
        // Text copied from a web page has no-break spaces, which would silently become part of a pattern.
        List<String> lines =
                text.replaceFirst("^\uFEFF", "").replace('\u00A0', ' ').lines().toList();
        String stanza = DEFAULT;
        int read = 0;
        while (read < lines.size()) {
            String line = lines.get(read++).strip();
            int number = read;
            if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
                continue;
            }
            Matcher heading = STANZA.matcher(line);
            if (heading.matches()) {
                stanza = heading.group(1).strip().equalsIgnoreCase(DEFAULT)
                        ? DEFAULT
                        : heading.group(1).strip();
                entriesOf(stanza);
                continue;
            }
            StringBuilder whole = new StringBuilder(line);
            for (String part = line; isContinued(part); whole.append(part)) {
                whole.setLength(whole.length() - 1);
                part = read < lines.size() ? lines.get(read++).strip() : "";
            }
            add(stanza, whole.toString(), number);
        }
    }

    /** Two backslashes are a pattern's way to write one. */
    private static boolean isContinued(String line) {
        int at = line.length();
        while (at > 0 && line.charAt(at - 1) == '\\') {
            at--;
        }
        return (line.length() - at) % 2 == 1;
    }

    private void add(String stanza, String line, int number) {
        int equals = line.indexOf('=');
        if (equals < 1) {
            problems.add(
                    "line %d is neither KEY = value nor a [stanza]. Mend it, or put # before it".formatted(number));
            return;
        }
        String key = line.substring(0, equals).strip();
        entriesOf(stanza).put(key, new Entry(key, line.substring(equals + 1).strip(), number));
    }

    private Map<String, Entry> entriesOf(String stanza) {
        return stanzas.computeIfAbsent(stanza, _ -> new LinkedHashMap<>());
    }

    List<String> problems() {
        return problems;
    }

    /** The names of its stanzas, but for the default one. */
    List<String> names() {
        return stanzas.keySet().stream().filter(name -> !name.equals(DEFAULT)).toList();
    }

    /** The default entries, and then a stanza's own, which override them. */
    List<Entry> entries(String stanza) {
        Map<String, Entry> entries = new LinkedHashMap<>(stanzas.getOrDefault(DEFAULT, Map.of()));
        entries.putAll(stanzas.getOrDefault(stanza, Map.of()));
        return List.copyOf(entries.values());
    }
}
