package io.logboom.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.bytes.Bytes;
import io.logboom.record.Field;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.testbed.Json;
import io.logboom.time.Moment;
import io.logboom.time.Zone;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TapTest {
    private final InputStats stats = new InputStats();
    private final RecordSink observer = stats.observer();

    private void send(String host, String app) {
        RecordView record = new RecordView();
        record.begin(new Sender("192.0.2.1", null, Zone.UTC), new Moment());
        record.edit(Field.HOST).setText(Bytes.of(host));
        record.edit(Field.APP).setText(Bytes.of(app));
        observer.accept(record);
    }

    @Test
    void wantsEveryFieldAndAnyOfItsValues() {
        Tap tap = new Tap(Map.of("host", List.of("a", "b"), "app", List.of("sshd")));
        stats.attach(tap);
        send("a", "sshd");
        send("a", "cron");
        send("ab", "sshd");
        send("b", "sshd");
        stats.detach(tap);
        send("a", "sshd");
        assertThat(Json.field(tap.drain(), "host")).containsExactly("a", "b");
    }

    @Test
    void countsWhatItHasNoRoomForUntilItIsDrained() {
        Tap tap = new Tap(Map.of());
        stats.attach(tap);
        IntStream.range(0, 20_000).forEach(_ -> send("a", "sshd"));
        List<String> kept = tap.drain();
        assertThat(String.join("", kept).length()).isBetween(Tap.ALLOWANCE_BYTES, Tap.ALLOWANCE_BYTES + 200);
        assertThat(kept.size() + tap.skipped()).isEqualTo(20_000);
        send("a", "sshd");
        assertThat(tap.drain()).hasSize(1);
    }
}
