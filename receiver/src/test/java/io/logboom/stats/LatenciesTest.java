package io.logboom.stats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LatenciesTest {
    @Test
    void percentilesLieInTheirBuckets() {
        Latencies latencies = new Latencies();
        assertThat(Latencies.percentileMillis(latencies.counts(), 0.5)).isNull();
        latencies.record(15_000, 50);
        latencies.record(400_000, 49);
        latencies.record(Long.MAX_VALUE / 2, 1);
        assertThat(Latencies.percentileMillis(latencies.counts(), 0.25)).isEqualTo(15);
        assertThat(Latencies.percentileMillis(latencies.counts(), 0.99)).isEqualTo(500);
        assertThat(Latencies.percentileMillis(latencies.counts(), 1)).isEqualTo(600_000);
    }
}
