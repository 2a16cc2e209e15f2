package io.logboom.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderStampTest {
    private final StampReader reader = new StampReader();
    private final StampWriter writer = new StampWriter();

    private String read(String stamp, Zone zone, String received) {
        byte[] bytes = stamp.getBytes(UTF_8);
        int end = Scan.isDigit(bytes[0]) ? reader.iso(bytes, 0, bytes.length) : reader.bsd(bytes, 0, bytes.length);
        assertThat(end).as(stamp).isEqualTo(bytes.length);
        Moment now = new Moment();
        now.set(Instant.parse(received).getEpochSecond(), 0, false);
        Moment moment = new Moment();
        assertThat(reader.resolve(zone, now, moment)).as(stamp).isTrue();
        Bytes out = new Bytes();
        writer.append(out, moment);
        return out.toString();
    }

    @ParameterizedTest
    @CsvSource({
        "Dec 31 23:59:59, 2027-01-01T00:00:01Z, 2026-12-31T23:59:59.000000Z",
        "Jan  1 00:00:01, 2026-12-31T23:59:59Z, 2027-01-01T00:00:01.000000Z",
        "Feb  4 10:00:00, 2027-01-04T10:00:00Z, 2027-02-04T10:00:00.000000Z",
        "Feb  4 10:00:01, 2027-01-04T10:00:00Z, 2026-02-04T10:00:01.000000Z",
        "Feb 29 10:00:00, 2027-03-01T10:00:00Z, 2024-02-29T10:00:00.000000Z",
        "2016-12-31T23:59:60Z, 2027-01-04T10:00:00Z, 2016-12-31T23:59:59.000000Z",
        "2024-03-18T08:15:42.1234567Z, 2027-01-04T10:00:00Z, 2024-03-18T08:15:42.123456700Z",
        "2024-03-18T08:15:42.123456789999Z, 2027-01-04T10:00:00Z, 2024-03-18T08:15:42.123456789Z"
    })
    void choosesTheYearAndTheDigits(String stamp, String received, String expected) {
        assertThat(read(stamp, Zone.UTC, received)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe"})
    void agreesWithJavaTimeAcrossChangesOfOffset(String name) {
        ZoneId id = ZoneId.of(name);
        Zone zone = new Zone(id);
        Random random = new Random(2);
        LocalDateTime local = LocalDateTime.of(2023, 1, 1, 0, 0);
        for (int i = 0; i < 60_000; i++) {
            // First a walk through two years, to meet every change from both sides; then leaps.
            local = i < 55_000
                    ? local.plusSeconds(random.nextInt(6000) - 1800)
                    : LocalDateTime.ofEpochSecond(
                            random.nextLong(-60_000_000_000L, 250_000_000_000L), 0, ZoneOffset.UTC);
            String written = read(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local), zone, "2027-01-04T10:00:00Z");
            assertThat(Instant.parse(written)).isEqualTo(local.atZone(id).toInstant());
        }
    }
}
