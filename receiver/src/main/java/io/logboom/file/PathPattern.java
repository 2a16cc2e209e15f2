package io.logboom.file;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The set of paths that a template can name. */
public final class PathPattern {
    // Control characters, which no config has in a path.
    private static final char ONE = '\1';
    private static final char ANY = '\2';
    static final char DIGIT = '\3';
    /** One or more characters other than a slash. */
    static final String VALUE = "" + ONE + ANY;

    private final List<String> segments;
    private final Pattern regex;

    PathPattern(String glob) {
        segments = List.of(glob.split("/"));
        regex = Pattern.compile(Pattern.quote(glob)
                .replace(VALUE, "\\E[\\w:@+-][\\w.:@+-]*\\Q")
                .replace(String.valueOf(DIGIT), "\\E\\d\\Q"));
    }

    boolean matches(String path) {
        return regex.matcher(path).matches();
    }

    public boolean canCollideWith(PathPattern other) {
        return segments.size() == other.segments.size() && canStartWith(other.segments);
    }

    public boolean canReachInto(Path folder) {
        List<String> names = List.of(folder.toString().split("/"));
        return segments.size() >= names.size() && canStartWith(names);
    }

    private boolean canStartWith(List<String> others) {
        return IntStream.range(0, others.size()).allMatch(i -> canBeEqual(segments.get(i), others.get(i)));
    }

    /** Whether some name matches both. {@code reached[i][j]}: some text matches both patterns up to these places. */
    private static boolean canBeEqual(String one, String other) {
        boolean[][] reached = new boolean[one.length() + 2][other.length() + 2];
        reached[0][0] = true;
        for (int i = 0; i <= one.length(); i++) {
            for (int j = 0; j <= other.length(); j++) {
                if (!reached[i][j]) {
                    continue;
                }
                char a = i < one.length() ? one.charAt(i) : '/';
                char b = j < other.length() ? other.charAt(j) : '/';
                if (a == ANY || b == ANY) {
                    // It ends here, or takes the other's character.
                    reached[i + 1][j] = true;
                    reached[i][j + 1] = true;
                } else if (a == b || accepts(a, b) || accepts(b, a)) {
                    reached[i + 1][j + 1] = true;
                }
            }
        }
        return reached[one.length()][other.length()];
    }

    private static boolean accepts(char pattern, char character) {
        return pattern == ONE || (pattern == DIGIT && Character.isDigit(character));
    }

    @Override
    public String toString() {
        return regex.pattern();
    }
}
