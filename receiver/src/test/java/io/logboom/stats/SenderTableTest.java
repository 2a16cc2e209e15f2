package io.logboom.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.bytes.Bytes;
import io.logboom.record.Value;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SenderTableTest {
    private static final long SECOND = 1_000_000;
    private final SenderTable table = new SenderTable();

    private void send(String address, long second, int records) {
        table.row(address, second * SECOND).add(second * SECOND, records, 100 * records, 0);
    }

    private SenderRow.Reading read(String address, long second) {
        return table.read(second * SECOND, second * SECOND).stream()
                .filter(row -> row.address().equals(address))
                .findAny()
                .orElseThrow();
    }

    @Test
    void aMillionAddressesLeaveItBoundedAndKeepTheRealSenders() {
        send("busy", 0, 1000);
        send("gone", 0, 2);
        int most = 0;
        for (int i = 0; i < 1_000_000; i++) {
            send("2001:db8::" + i, 100, 1);
            most = Math.max(most, table.size());
        }
        assertThat(most).isEqualTo(SenderTable.MAX_ROWS);
        assertThat(table.size() + table.forgotten()).isEqualTo(1_000_002);
        assertThat(read("busy", 100).records()).isEqualTo(1000);
        assertThat(read("gone", 100).silent()).isTrue();
    }

    @Test
    void aRowThatWasQuietForADayIsForgottenFirst() {
        send("retired", 0, 1000);
        SenderRow retired = table.row("retired", 0);
        IntStream.range(0, SenderTable.MAX_ROWS).forEach(i -> send("new-" + i, 90_000, 1));
        assertThat(retired.isIn(table)).isFalse();
    }

    @Test
    void theRateFollowsTheLastSeconds() {
        IntStream.range(0, 100).forEach(second -> send("a", second, second < 80 ? 1000 : 10));
        assertThat(read("a", 100).rate()).isEqualTo(10);
        assertThat(read("a", 111).rate()).isZero();
    }

    @ParameterizedTest(name = "every {0} s: silent after {1} s")
    @CsvSource({"1, 60", "60, 240", "3600, 14400"})
    void silenceIsJudgedByTheSendersHabit(long gap, long limit) {
        LongStream.rangeClosed(0, 20).forEach(burst -> IntStream.range(0, 50).forEach(_ -> send("a", burst * gap, 1)));
        assertThat(read("a", 20 * gap + limit).silent()).isFalse();
        assertThat(read("a", 20 * gap + limit + 1).silent()).isTrue();
    }

    @Test
    void keepsTheLatestFewHostsCutShort() {
        for (String name : List.of("one", "two", "two", "relay", "three", "x".repeat(1000))) {
            Value host = new Value();
            host.setText(Bytes.of(name));
            table.row("relay", 0).sawHost(host);
        }
        assertThat(read("relay", 0).hosts()).containsExactly("x".repeat(64), "three", "two");
    }
}
