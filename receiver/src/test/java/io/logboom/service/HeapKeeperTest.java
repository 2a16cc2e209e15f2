package io.logboom.service;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapKeeperTest {
    private static final int MIB = 1 << 20;

    @Test
    void garbageThatOutlivesTheYoungGenerationDoesNotPileUp() {
        System.gc();
        long before = HeapKeeper.usedBytes();
        HeapKeeper keeper = new HeapKeeper();
        byte[][] inFlight = new byte[32][];
        long most = 0;
        for (int i = 0; i < 600; i++) {
            inFlight[i % inFlight.length] = new byte[MIB];
            keeper.look();
            most = Math.max(most, HeapKeeper.usedBytes());
        }
        assertThat(inFlight[0]).hasSize(MIB);
        assertThat(most).isLessThan(2 * before + 128 * MIB);
    }
}
