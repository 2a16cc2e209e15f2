package io.logboom.listen;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;

/** Gives every read of one UDP socket the same buffer, which is too large to take from the pool each time. */
final class DatagramBuffer extends DefaultMaxMessagesRecvByteBufAllocator {
    /** Holds the largest datagram. Not a power of two, or all their starts would share a few cache sets. */
    static final int SLOT_BYTES = 64 * 1024 + 320;
    /** Datagrams for each system call. */
    private static final int SLOTS = 32;

    private final ByteBuf buffer = Unpooled.directBuffer(SLOTS * SLOT_BYTES);

    DatagramBuffer(int datagramsPerTurn) {
        super(datagramsPerTurn);
    }

    @Override
    @SuppressWarnings("deprecation") // Netty's own signature.
    public Handle newHandle() {
        return new MaxMessageHandle() {
            @Override
            public ByteBuf allocate(ByteBufAllocator allocator) {
                return buffer.clear().retain();
            }

            @Override
            public int guess() {
                return buffer.capacity();
            }
        };
    }

    void release() {
        buffer.release();
    }
}
