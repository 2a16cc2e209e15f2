package io.logboom.pattern;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.PatternSyntaxException;
import org.safere.Pattern;

/** A regular expression in PCRE's syntax that runs in linear time on UTF-8. Immutable, and shared between threads. */
public final class BytePattern {
    final Pattern engine;
    /** Takes one character first, so that a search within a text can show anchors the character before it. */
    final Pattern engineAfterOne;

    final boolean looksBack;
    final int[] engineGroups;
    final int[] hiddenGroups;

    private final Node root;
    private final List<Node> groups;
    private final Map<String, Integer> names;

    private BytePattern(String source, boolean overLines) {
        PatternParser parser = new PatternParser(source, overLines);
        root = parser.parse();
        groups = parser.groups();
        names = Collections.unmodifiableMap(parser.names());
        Translation translation = new Translation(root);
        looksBack = translation.looksBack();
        engineGroups = translation.engineGroups();
        hiddenGroups = translation.hiddenGroups();
        engine = engineFor(translation.text());
        engineAfterOne = looksBack ? engineFor("[\\s\\S]" + translation.text()) : engine;
    }

    /** Refuses with an IllegalArgumentException that names what is wrong or unsupported, and the mend. */
    public static BytePattern compile(String source) {
        return new BytePattern(source, false);
    }

    /** As {@link #compile}, for a text of many lines: {@code ^} and {@code $} match at each line border. */
    public static BytePattern compileOverLines(String source) {
        return new BytePattern(source, true);
    }

    static Pattern engineFor(String translated) {
        try {
            return Pattern.compile(translated, Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "the pattern cannot be compiled (%s). Mend that part, or simplify it".formatted(e.getDescription()),
                    e);
        }
    }

    public int groupCount() {
        return groups.size();
    }

    /** The numbers of the named groups, in the pattern's order. */
    public Map<String, Integer> namedGroups() {
        return names;
    }

    /** Whether a group, or with 0 the whole pattern, can match without taking a character. */
    public boolean canBeEmpty(int group) {
        return Node.canBeEmpty(group == 0 ? root : groups.get(group - 1));
    }

    public ByteMatcher matcher() {
        return new ByteMatcher(this);
    }
}
