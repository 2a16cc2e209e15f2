package io.logboom.config;

import io.logboom.encode.Format;
import io.logboom.packet.PacketRules;
import io.logboom.spool.SpoolLimits;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** Reads an output's {@code packets}. */
final class PacketSettings {
    private static final int DEFAULT_SIZE = 2000;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    /** Below the 1 MiB that a Kafka topic takes by default. */
    private static final long DEFAULT_MAX_BYTES = 900 * Values.KIB;

    private final long memoryBytes;

    /** The outputs that make packets share the memory for them equally. */
    PacketSettings(Memory memory, Collection<Setting> outputs) {
        memoryBytes = memory.packets()
                / Math.max(1, outputs.stream().filter(PacketSettings::areIn).count());
    }

    static boolean areIn(Setting output) {
        return output.get("packets").isPresent();
    }

    PacketRules read(Setting output, Format format, SpoolLimits spool) {
        if (!format.equals(Format.JSON)) {
            output.get("format").problem("packets hold their records as JSON. Remove format, or packets");
        }
        Setting packets = output.get("packets");
        return new PacketRules(
                packets.get("size").integer(DEFAULT_SIZE, 1, 10_000_000),
                TimeUnit.MICROSECONDS.convert(packets.get("timeout").duration(DEFAULT_TIMEOUT)),
                packets.get("overlap").flag(false),
                (int) packets.get("max_bytes").size(DEFAULT_MAX_BYTES, 256, 64 * Values.MIB),
                memoryBytes,
                // An open packet keeps all that follows its first record in the spool, which must not fill for that.
                spool.maxBytes() / 2);
    }
}
