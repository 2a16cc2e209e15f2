package io.logboom.packet;

/**
 * When a packet is complete.
 *
 * @param size how many new records complete one
 * @param maxBytes the most that an encoded packet may have
 * @param memoryBytes how much all open packets may hold together
 * @param maxLagBytes how many bytes of chunks may follow a packet's first record. Whoever keeps the chunks until their
 *     records are delivered must have room for these
 */
public record PacketRules(
        int size, long timeoutMicros, boolean overlap, int maxBytes, long memoryBytes, long maxLagBytes) {}
