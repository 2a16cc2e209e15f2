package io.logboom.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.config.InputConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatternFramingTest {
    private static final String[] PARTS = {"a", "b", "ab", "-", "--", "\n", "\n", ";", "<", ">", "7", " ", "\n\n"};

    private static String randomText(Random random, String... more) {
        StringBuilder text = new StringBuilder();
        for (int parts = random.nextInt(500); parts > 0; parts--) {
            String part = random.nextInt(8) < more.length
                    ? more[random.nextInt(more.length)]
                    : PARTS[random.nextInt(PARTS.length)];
            text.append(part.repeat(random.nextInt(150) == 0 ? 1 + random.nextInt(1500) : 1));
        }
        return text.toString();
    }

    private static InputConfig input(String role, String pattern, String more) {
        String framing = switch (role) {
            case "drop" -> "delimiter: '%s'";
            case "keep" -> "delimiter: '%s', keep_delimiter: true";
            default -> "pattern: '%s', location: " + role;
        };
        return Rig.input("parse: none\nframing: {" + framing.formatted(pattern) + "}\n" + more);
    }

    /** Tries each place in turn, with 1 KiB to match in. */
    private static List<String> model(String role, String pattern, String text) {
        Matcher match =
                Pattern.compile(pattern, Pattern.MULTILINE).matcher(text).useAnchoringBounds(false);
        List<String> frames = new ArrayList<>();
        int frame = 0;
        int at = 0;
        while (at < text.length()) {
            if (!match.region(at, Math.min(text.length(), at + 1024)).lookingAt()) {
                at++;
                continue;
            }
            int group = role.equals("drop") || role.equals("keep") ? match.groupCount() : 0;
            frames.add(text.substring(
                    frame, role.equals("drop") || role.equals("start") ? match.start(group) : match.end(group)));
            frame = role.equals("start") ? match.start() : match.end(group);
            at = Math.max(at + 1, match.end(group));
        }
        String rest = text.substring(frame);
        frames.add(role.equals("end") && !rest.isBlank() ? "unfinished:" + rest : rest);
        frames.removeIf(String::isEmpty);
        return frames;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            drop | \\n\\n
            keep | ab-
            drop | [\\r\\n]+
            keep | ([\\r\\n]+)
            drop | -{3,}\\n?
            keep | ;(\\n*)<
            drop | ()<a
            drop | (\\n+)(?=\\d)
            start | ^[ab]+-
            start | <[^>]*>
            end | -+;
            end | ;
            """)
    void framesAreTheModelsWhereverReadsEnd(String role, String pattern) {
        InputConfig input = input(role, pattern, "");
        Random random = new Random(pattern.hashCode());
        for (int round = 0; round < 30; round++) {
            String text = randomText(random);
            List<String> expected = model(role, pattern, text);
            for (int most : new int[] {1, 700, 1 << 17}) {
                assertThat(new Rig(input)
                                .read(text.getBytes(UTF_8), () -> 1 + random.nextInt(most))
                                .close()
                                .texts())
                        .as("round %d in reads of up to %d", round, most)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"é+", ";$", "\\ba.\\b", "^.{3}"})
    void sizeCutsLoseNoByteAndSplitNoCharacter(String pattern) {
        InputConfig input = input("start", pattern, "max_record: 100\n");
        Random random = new Random(pattern.hashCode());
        for (int round = 0; round < 20; round++) {
            String text = randomText(random, "é", "€", "\r\n");
            Rig whole = new Rig(input).read(text).close();
            assertThat(String.join(
                            "", whole.sent.stream().map(Rig.Sent::message).toList()))
                    .isEqualTo(text);
            assertThat(whole.sent).allMatch(record -> record.message().getBytes(UTF_8).length <= 100);
            assertThat(new Rig(input)
                            .read(text.getBytes(UTF_8), () -> 1 + random.nextInt(40))
                            .close()
                            .texts())
                    .isEqualTo(whole.texts());
        }
    }

    @Test
    void aLiteralDelimiterNeverWaits() {
        assertThat(new Rig(input("drop", "\\|\\|", "")).read("a||b|").texts()).containsExactly("a");
        assertThat(new Rig(input("drop", "[\\r\\n]+", "")).read("a\r").texts()).containsExactly("a");
    }

    @Test
    void aMatchIsFinalAfterAKibibyteOrAtMaxAge() {
        Rig rig = new Rig(input("drop", "-+", "")).read("a--b").pass(1900);
        assertThat(rig.texts()).isEmpty();
        assertThat(rig.pass(100).texts()).containsExactly("a");
        assertThat(rig.pass(5000).read("c-" + "d".repeat(1030)).pass(100).texts())
                .containsExactly("a", "bc");
    }

    @Test
    void anOldBufferIsASuccessBeforeAStartPattern() {
        Rig rig = new Rig(input("start", "^\\d:", ""))
                .read("1: a\n")
                .pass(1500)
                .read("2: b\n")
                .pass(500);
        assertThat(rig.texts()).containsExactly("1: a\n");
        assertThat(rig.read(" c\n").pass(2000).texts()).containsExactly("1: a\n", "2: b\n c\n");
        assertThat(rig.stream.heldBytes()).isZero();
    }

    @Test
    void anOldBufferIsUnfinishedBeforeAnEndPatternUnlessItIsWhiteSpace() {
        Rig rig = new Rig(input("end", ";", ""))
                .read("a;b")
                .pass(2000)
                .read("c; \n")
                .pass(2000);
        assertThat(rig.texts()).containsExactly("a;", "unfinished:b", "c;", " \n");
    }

    @Test
    void whatIsLetGoIsUnfinishedAndTheStreamGoesOn() {
        Rig rig = new Rig(input("drop", "-+", "")).read("a".repeat(3000));
        rig.stream.letGo();
        rig.stream.letGo();
        assertThat(rig.stream.heldBytes()).isLessThan(500);
        rig.read("b-c").close();
        assertThat(String.join("", rig.texts()).replace("unfinished:", "")).isEqualTo("a".repeat(3000) + "bc");
        assertThat(rig.texts()).endsWith("unfinished:b", "c");
    }
}
