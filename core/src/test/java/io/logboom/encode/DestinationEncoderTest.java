package io.logboom.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.Parsed;
import io.logboom.bytes.Bytes;
import io.logboom.parse.FrameParser;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DestinationEncoderTest {
    private static String name(Encoder encoder, String host, String source, Instant received) {
        RecordView record =
                Parsed.record(new byte[] {'x'}, source, received, new FrameParser.Settings(false, UTF_8, false));
        record.edit(Field.HOST).setText(Bytes.of(host));
        return Parsed.encode(encoder, record);
    }

    private static String name(Encoder encoder, String host) {
        return name(encoder, host, "192.0.2.1", Parsed.RECEIVED);
    }

    private static Encoder encoder(String template, NameLimit limit) {
        return new DestinationEncoder(Template.parse(template), "in", SafeName.Alphabet.FILE, limit);
    }

    @Test
    void everyValueGetsASafeNameOfItsOwn() {
        Encoder encoder = encoder("{host}", new NameLimit(1000));
        List<String> hosts = new ArrayList<>(List.of(
                "",
                ".",
                "..",
                "../../etc/passwd",
                "a/b",
                "a_b",
                "a\\b",
                "a\0b",
                "a\nb",
                "-",
                "-rf",
                ".hidden",
                "_overflow",
                "größe",
                "grüße",
                "x".repeat(300),
                "x".repeat(301),
                "a.log.20270104T101500.000Z"));
        hosts.add(name(encoder, "a/b"));
        List<String> names = hosts.stream().map(host -> name(encoder, host)).toList();
        assertThat(names)
                .doesNotHaveDuplicates()
                .doesNotContain("_overflow")
                .allMatch(name -> name.matches("\\w[\\w-]{0,127}"));
    }

    @Test
    void namesStayTheSameFromReleaseToRelease() {
        Encoder encoder = encoder("{host}.log", new NameLimit(1000));
        assertThat(Stream.of("web-1.example.com", "2001:db8::1", "postfix/smtp").map(host -> name(encoder, host)))
                .containsExactly("web-1.example.com.log", "2001:db8::1.log", "postfix_smtp-6a226c7e1335f5e8.log");
    }

    @Test
    void valuesShareTheRoomInOneName() {
        assertThat(name(encoder("{host}-{host}-{host}.log", new NameLimit(10)), "x".repeat(200)))
                .hasSizeLessThan(220);
    }

    @Test
    void oneSourceGetsHalfOfTheLimitAndIdleSetsAreForgotten() {
        NameLimit limit = new NameLimit(4);
        Encoder encoder = encoder("{host}/{hour}", limit);
        Instant now = Parsed.RECEIVED;
        assertThat(Stream.of("a", "b", "c").map(host -> name(encoder, host, "::1", now)))
                .containsExactly("a/09", "b/09", "_overflow/09");
        assertThat(Stream.of("d", "e").map(host -> name(encoder, host, "::2", now)))
                .containsExactly("d/09", "e/09");
        assertThat(name(encoder, "f", "::3", now)).isEqualTo("_overflow/09");
        assertThat(name(encoder, "a", "::3", now.plusSeconds(7200))).isEqualTo("a/11");
        assertThat(limit.overflowed()).isEqualTo(2);
        assertThat(name(encoder, "f", "::3", now.plusSeconds(25 * 3600))).isEqualTo("f/10");
    }
}
