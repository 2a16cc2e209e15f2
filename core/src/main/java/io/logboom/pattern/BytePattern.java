package io.logboom.pattern;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.safere.Pattern;

/** A regular expression in PCRE's syntax that runs in linear time on UTF-8. Immutable, and shared between threads. */
public final class BytePattern {
    final Pattern engine;
    /** Takes one character first, so that a search within a text can show anchors the character before it. */
    final Pattern engineAfterOne;

    final @Nullable AsciiTable table;
    final boolean looksBack;
    final int[] engineGroups;
    final int[] hiddenGroups;

    private final boolean looksAhead;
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
        looksAhead = translation.looksAhead();
        table = AsciiTable.of(root);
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

    /** Whether it has an anchor that could take the end of a cut text for the true end. */
    public boolean looksAhead() {
        return looksAhead;
    }

    /** Whether it is {@code ^} alone. */
    public boolean isTextStart() {
        return root == Node.Anchor.TEXT_START;
    }

    /** The one text that it matches, or null. A capture group may be around all of it, but not around a part. */
    public @Nullable String literal() {
        Node whole = withoutGroup();
        StringBuilder text = new StringBuilder();
        for (Node item : whole instanceof Node.Sequence(List<Node> items) ? items : List.of(whole)) {
            int character = item instanceof Node.Atom(String set) ? PatternText.literalOf(set) : PatternText.END;
            if (character == PatternText.END) {
                return null;
            }
            text.appendCodePoint(character);
        }
        return text.toString();
    }

    /** Whether it is {@code [\r\n]+}, perhaps in a capture group. */
    public boolean isRunOfLineBreaks() {
        return Stream.of("[\\r\\n]+", "[\\n\\r]+")
                .anyMatch(run -> new PatternParser(run, false).parse().equals(withoutGroup()));
    }

    private Node withoutGroup() {
        return root instanceof Node.Group group ? group.inner() : root;
    }

    public ByteMatcher matcher() {
        return new ByteMatcher(this);
    }
}
