package io.logboom.lane;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NapsTest {
    private static final long MILLI = 1_000_000;

    private final Naps naps = new Naps(0);

    @Test
    void aTrickleGathersForTenMilliseconds() {
        naps.read(200);
        assertThat(naps.nanosAfterTurn(MILLI)).isEqualTo(10 * MILLI);
    }

    @Test
    void aTurnThatReadNothingOrMuchIsFollowedByNoNap() {
        assertThat(naps.nanosAfterTurn(1000 * MILLI)).isZero();
        naps.read(64_000);
        assertThat(naps.nanosAfterTurn(2000 * MILLI)).isZero();
    }

    @Test
    void theFasterTheSendersTheShorterTheNap() {
        assertThat(napAfter(1 << 20, 8 * MILLI)).isBetween(MILLI, 2 * MILLI);
        assertThat(napAfter(8 << 20, 16 * MILLI)).isZero();
    }

    private long napAfter(int bytes, long now) {
        naps.read(bytes);
        naps.nanosAfterTurn(now);
        naps.read(200);
        return naps.nanosAfterTurn(now);
    }
}
