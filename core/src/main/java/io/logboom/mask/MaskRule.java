package io.logboom.mask;

import io.logboom.bytes.Bytes;
import io.logboom.pattern.BytePattern;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A pattern, and what replaces its matches. Immutable.
 *
 * @param texts the replacement's text before each of {@code groups}, and after the last
 */
public record MaskRule(BytePattern pattern, List<Bytes> texts, List<Integer> groups) {
    private static final Pattern GROUP = Pattern.compile("\\$(\\d)");

    /** In {@code with}, {@code $1} to {@code $9} keep a group. Throws an IllegalArgumentException for another. */
    public static MaskRule of(BytePattern pattern, String with) {
        List<Integer> groups =
                GROUP.matcher(with).results().map(MaskRule::numberOf).toList();
        for (int group : groups) {
            if (group == 0 || group > pattern.groupCount()) {
                throw new IllegalArgumentException(
                        "$%d names no group of the pattern. Put what it should keep in parentheses, and count from $1"
                                .formatted(group));
            }
        }
        return new MaskRule(
                pattern, Stream.of(GROUP.split(with, -1)).map(Bytes::of).toList(), groups);
    }

    private static int numberOf(MatchResult reference) {
        return Integer.parseInt(reference.group(1));
    }
}
