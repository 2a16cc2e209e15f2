package io.logboom.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each takes about a second, and would take hours if its work grew with the square of its input. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BoundedWorkTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "framing: {pattern: '^never\\d+'}",
                "framing: {delimiter: '(?:a+)+b'}",
                "framing: {delimiter: 'a+x', max_age: 1h}",
                "multiline: {start: '^(a+)+$'}",
                "line_break: {type: advanced, truncate: 0}"
            })
    void oneByteReadsOfTextThatAlmostMatches(String settings) {
        String wire = ("a".repeat(5000) + "x").repeat(200);
        Rig rig = new Rig("parse: none\nmax_record: 2MiB\n" + settings)
                .read(wire.getBytes(UTF_8), () -> 1)
                .close();
        assertThat(rig.sent.stream()
                        .mapToInt(record -> record.message().length())
                        .sum())
                .isEqualTo(wire.length() - (settings.contains("a+x") ? 200 * 1024 : 0));
    }

    @Test
    void aHundredThousandOpenGroupsAreFoundAgainAndCanBeShed() {
        int count = 100_000;
        Rig rig = new Rig("multiline: {start: '^S', max_age: 1h}");
        for (String line : new String[] {"S\n", "x\n"}) {
            for (int i = 0; i < count; i++) {
                rig.read(Rig.header("h" + i) + line).pass(i % 10 == 0 ? 100 : 0);
            }
        }
        assertThat(rig.sent).isEmpty();
        assertThat(rig.stream.heldBytes()).isBetween(count * 100, count * 1000);
        while (rig.stream.heldBytes() > 0) {
            rig.stream.letGo();
        }
        assertThat(rig.texts()).hasSize(count).allMatch("unfinished:S\nx"::equals);
    }
}
