package io.logboom.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeFormatTest {
    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource(delimiter = '|', textBlock = """
            %Y-%m-%dT%H:%M:%S.%fZ | 2026-03-03T10:00:01.25Z | 2026-03-03T10:00:01.250Z
            %F %T,%3N %z | 2026-03-03 10:00:01,120 -0700 | 2026-03-03T17:00:01.120Z
            %FT%T.%6N%:z | 2026-03-03T10:00:01.000120+05:30 | 2026-03-03T04:30:01.000120Z
            %d/%b/%Y:%T %Z | 03/MAR/2026:10:00:01 CET | 2026-03-03T09:00:01Z
            %A, %B %e, %y %I:%M %p | Tuesday, March  3, 26 12:05 am | 2026-03-03T00:05:00Z
            %D %r | 03/04/26 1:05:00 PM | 2026-03-04T13:05:00Z
            %Y%m%d%H%M%S | 20260303100001 | 2026-03-03T10:00:01Z
            %s%3N | 1772532001120 | 2026-03-03T10:00:01.120Z
            %s | 1772532001120 | 2026-03-03T10:00:01.120Z
            %s.%6N | 1772532001.000120 | 2026-03-03T10:00:01.000120Z
            %Y.%j %R | 2024.366 23:59 | 2024-12-31T23:59:00Z
            %b %d %T | Dec 31 23:00:00 | 2025-12-31T23:00:00Z
            %T | 23:59:00 | 2026-03-02T23:59:00Z
            %F | 2026-02-30 |
            %Y.%j | 2026.366 |
            %F %T | 2026-03-03 24:00:00 |
            %F %T | 2026-03-03 |
            """)
    void readsByTheFormat(String format, String text, String expected) {
        byte[] bytes = text.getBytes(UTF_8);
        StampReader reader = new StampReader();
        Moment received = new Moment();
        received.set(Instant.parse("2026-03-03T00:10:00Z").getEpochSecond(), 0, false);
        Moment read = new Moment();
        boolean found = reader.formatted(TimeFormat.compile(format), bytes, 0, bytes.length) == bytes.length
                && reader.resolve(Zone.UTC, received, read);
        assertThat(found ? Instant.ofEpochSecond(read.seconds(), read.nanos()).toString() : null)
                .isEqualTo(expected);
    }

    @Test
    void refusesWhatIsNotStrptime() {
        assertThatThrownBy(() -> TimeFormat.compile("%Y %K")).hasMessageContaining("%K is not a known directive");
        assertThatThrownBy(() -> TimeFormat.compile("yyyy-MM-dd")).hasMessageContaining("reads no date or time");
    }
}
