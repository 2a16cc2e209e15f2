package io.logboom.pattern;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BytePatternTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " ~ ", quoteCharacter = '"', textBlock = """
            [[:digit:]]+ ~ ab12:d3 ~ 12,3
            [^[:alpha:][:punct:]]+ ~ ab12:d3 ~ 12,3
            [[:^digit:]]+ ~ ab12:d3 ~ ab,:d
            {"a":\\d{2} ~ x{"a":123 ~ {"a":12
            (?P<first_name>a+)(?'b'b) ~ xaab ~ aab
            ;(?=\\d{2}) ~ a;1;12;34 ~ ;,;
            a+(?=b)|c(?=d) ~ aab c cd ~ aa,c
            ;(?!\\s) ~ a; b;c; ~ ;,;
            x|(?!)|((?!)) ~ axb ~ x
            []a[]+ ~ x][ay ~ ][a
            [a&&b]+ ~ xa&by ~ a&b
            [\\w-.]+ ~ a-b.c d ~ a-b.c,d
            (?i)é(?-i)a ~ Éa ÉA ~ Éa
            (?x) a \\  b # note ~ a b ~ a b
            \\Qa.(\\E+ ~ a.(( ab( ~ a.((
            \\<\\x41\\h\\/ ~ <A / ~ <A /
            (?U)a+ ~ aa ~ a,a
            \\ba ~ aa éa a ~ a,a,a
            ^a ~ aaa ~ a
            \\p{Greek}+\\pL ~ abγδe ~ γδe
            """)
    void readsWhatPcreUsersWrite(String pattern, String text, String expected) {
        assertThat(String.join(",", matches(BytePattern.compile(pattern), text.getBytes(UTF_8))))
                .isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " ~ ", textBlock = """
            (?<=a)b ~ lookbehind
            (a)\\1 ~ backreference
            (?>a) ~ atomic group
            a++ ~ possessive
            (?=a)b ~ lookahead
            a(?!bc) ~ negative lookahead
            (a(?R)) ~ recursion
            (a ~ never closed
            a) ~ closes nothing
            [a ~ never closed
            [a- ~ never closed
            *a ~ nothing to repeat
            a{2000} ~ at most 1000
            [[:digits:]] ~ not a POSIX class
            \\p{Nope} ~ cannot be compiled
            ((a{1000}){1000}){1000} ~ cannot be compiled
            \\y ~ not a known escape
            """)
    void refusesByName(String pattern, String message) {
        assertThatThrownBy(() -> BytePattern.compile(pattern))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void linesEndAtLfOrCrlfOnly() {
        byte[] text = "a;\r\nb;\rc;\u2028d;\ne;".getBytes(UTF_8);
        assertThat(matches(BytePattern.compileOverLines("\\w;$"), text)).containsExactly("a;", "d;", "e;");
        assertThat(matches(BytePattern.compileOverLines("^\\w"), text)).containsExactly("a", "b", "e");
    }

    @Test
    void anInvalidByteIsOneCharacterAndHidesNoNeighbour() {
        byte[] text = "\u00e2k=\u00ff\u0080x \u00f0\u009fk=y\u00c3".getBytes(ISO_8859_1);
        ByteMatcher matcher = BytePattern.compile("k=(\\S+)|(z)").matcher();
        matcher.reset(text, 1, text.length);
        List<Integer> places = new ArrayList<>();
        while (matcher.find()) {
            places.addAll(List.of(matcher.start(1), matcher.end(1), matcher.start(2)));
        }
        assertThat(places).containsExactly(3, 6, -1, 11, 13, -1);
    }

    @Test
    void agreesWithTheJdkOnRandomPatterns() {
        Random random = new Random(4);
        for (int round = 0; round < 1500; round++) {
            String source = (random.nextInt(3) == 0 ? "^" : "")
                    + randomPattern(random, 2)
                    + List.of("", "", "$", "(?=a)", "(?!b)", "|\\Ab").get(random.nextInt(6));
            boolean overLines = random.nextBoolean();
            BytePattern ours = overLines ? BytePattern.compileOverLines(source) : BytePattern.compile(source);
            Pattern theirs = Pattern.compile(source, Pattern.UNIX_LINES | (overLines ? Pattern.MULTILINE : 0));
            for (int i = 0; i < 10; i++) {
                String text = random.ints(1 + random.nextInt(12), 0, 7)
                        .mapToObj(at -> "aab1 \n€".substring(at, at + 1))
                        .collect(Collectors.joining());
                byte[] bytes = text.getBytes(UTF_8);
                List<String> expected =
                        theirs.matcher(text).results().map(MatchResult::group).toList();
                assertThat(matches(ours, bytes)).as("%s on %s", source, text).isEqualTo(expected);
                assertThat(ours.matcher().test(bytes, 0, bytes.length))
                        .as("%s on %s", source, text)
                        .isEqualTo(!expected.isEmpty());
            }
        }
    }

    private static String randomPattern(Random random, int depth) {
        List<String> atoms = List.of("a", "b", "ab", "\\d", "\\s", "[^a]", ".", "€", "\\ba", "\\n");
        StringBuilder pattern = new StringBuilder(atoms.get(random.nextInt(atoms.size())));
        for (int i = random.nextInt(3); i > 0; i--) {
            pattern.append(
                    depth > 0 && random.nextInt(3) == 0
                            ? "(" + randomPattern(random, depth - 1) + "|" + randomPattern(random, depth - 1) + ")"
                            : atoms.get(random.nextInt(atoms.size())));
            pattern.append(List.of("", "", "", "+", "*", "?", "{2}", "+?").get(random.nextInt(8)));
        }
        return depth > 0 && random.nextInt(5) == 0 ? "(" + pattern + "|b1)" : pattern.toString();
    }

    private static List<String> matches(BytePattern pattern, byte[] text) {
        ByteMatcher matcher = pattern.matcher();
        matcher.reset(text, 0, text.length);
        List<String> found = new ArrayList<>();
        while (matcher.find()) {
            found.add(new String(text, matcher.start(0), matcher.end(0) - matcher.start(0), UTF_8));
        }
        return found;
    }
}
