package io.logboom.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsciiTableTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "^",
                "^$",
                "^\\d{2}-",
                "^\\S",
                "(?i)^A+b?",
                "^a|b-",
                "^(a|b1)*-(?=\\d)",
                "^a(?!b)",
                "^a\\b",
                "a*^b",
                "^.{2,3}-$",
                "^(a*)*1",
                "^\\S+$",
                "^a*\\z",
                "^a$\\n",
                "^b|a$",
                "$^",
                "^a*$\\b",
                "^a+(?m:$)\\sb",
                "^[ab1]*a[ab1-]{9}-"
            })
    void answersAsTheEngineDoes(String source) {
        ByteMatcher matcher = BytePattern.compile(source).matcher();
        Random random = new Random(source.hashCode());
        for (int round = 0; round < 2000; round++) {
            StringBuilder text = new StringBuilder("x");
            random.ints(random.nextInt(round % 2 == 0 ? 16 : 4), 0, 14)
                    .forEach(i -> text.append("aaabb11-- Aé\n\r".charAt(i)));
            byte[] bytes = text.toString().getBytes(UTF_8);
            matcher.reset(bytes, 1, bytes.length);
            boolean found = matcher.find();
            assertThat(matcher.test(bytes, 1, bytes.length)).as("%s", text).isEqualTo(found);
        }
    }

    @Test
    void aStartPatternNeverReachesTheEngine() {
        AsciiTable table = BytePattern.compile("^\\d{4}-\\d{2}-\\d{2} ").table;
        byte[] line = "2026-03-03 café".getBytes(UTF_8);
        assertThat(table.test(line, 0, line.length)).isEqualTo(AsciiTable.YES);
        assertThat(table.test(line, 1, line.length)).isEqualTo(AsciiTable.NO);
    }

    @Test
    void norDoesOneThatSpansTheText() {
        AsciiTable table = BytePattern.compile("^\\d+b$").table;
        byte[] text = "150b!".getBytes(UTF_8);
        assertThat(table.test(text, 0, 3)).isEqualTo(AsciiTable.NO);
        assertThat(table.test(text, 0, 4)).isEqualTo(AsciiTable.YES);
        assertThat(table.test(text, 0, 5)).isEqualTo(AsciiTable.NO);
    }
}
