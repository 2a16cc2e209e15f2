package io.logboom.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.logboom.stats.InputStats;
import io.logboom.stats.WallClock;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SendersTest {
    private static final long SECOND = 1_000_000;
    private final InputStats stats = new InputStats();

    @BeforeEach
    void aThousandSendersOfWhichHalfFellSilent() {
        for (int i = 0; i < 1000; i++) {
            long when = (i < 500 ? i : 1000) * SECOND;
            stats.senders().row("a" + i, when).add(when, i + 1, 1, 0);
        }
    }

    private Senders senders(String find) {
        return Senders.of(Map.of("in", stats), find, 1001 * SECOND);
    }

    @Test
    void showsTheBusiestAndTheLatestToFallSilent() {
        Senders senders = senders("");
        assertThat(senders.total()).isEqualTo(1000);
        assertThat(senders.silentTotal()).isEqualTo(500);
        assertThat(senders.busiest())
                .hasSize(200)
                .map(Senders.Row::address)
                .startsWith("a999", "a998")
                .endsWith("a800");
        assertThat(senders.silent())
                .hasSize(200)
                .map(Senders.Row::address)
                .startsWith("a499", "a498")
                .endsWith("a300");
    }

    @Test
    void findsOneThatIsNotShown() {
        assertThat(senders(" A123 ").silent()).map(Senders.Row::address).containsExactly("a123");
    }

    @Test
    void aPauseMakesNobodySilentAndClearsNobody() {
        long now = WallClock.micros();
        stats.senders().row("held up", now).add(now, 1, 1, 0);
        stats.paused(true);
        Senders anHourLater = Senders.of(Map.of("in", stats), "", now + 3600 * SECOND);
        assertThat(anHourLater.busiest()).map(Senders.Row::address).containsExactly("held up");
        assertThat(anHourLater.silentTotal()).isEqualTo(1000);
    }
}
