package io.logboom.listen;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Reads many datagrams in one call of Linux's recvmmsg(2). Netty can too, but it makes several objects and a dozen
 * calls through JNI for each datagram. This makes none for a sender that it has seen lately.
 *
 * <p>Threads: confined to the socket's loop.
 */
final class DatagramBatch {
    static final int SLOTS = 64;
    static final int MAX_DATAGRAM_BYTES = 64 * 1024;

    /** Not a power of two, or the starts of all datagrams would share a few cache sets. */
    private static final int SLOT_BYTES = MAX_DATAGRAM_BYTES + 320;

    private static final int KNOWN_SOURCES_BITS = 12;

    // Offsets in struct mmsghdr, the same on x86-64 and AArch64.
    private static final int HEADER_BYTES = 64;
    private static final int NAME = 0;
    private static final int NAME_LENGTH = 8;
    private static final int VECTOR = 16;
    private static final int VECTOR_COUNT = 24;
    private static final int RECEIVED_LENGTH = 56;

    // A slot starts with a struct iovec and the sender's sockaddr_in or sockaddr_in6.
    private static final int SOCKET_ADDRESS = 16;
    private static final int IPV4_ADDRESS = SOCKET_ADDRESS + 4;
    private static final int IPV6_ADDRESS = SOCKET_ADDRESS + 8;
    private static final int DATA = 64;
    private static final int AF_INET = 2;

    @SuppressWarnings("restricted")
    private static final MethodHandle RECVMMSG = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().findOrThrow("recvmmsg"),
                    FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_LONG));

    /** An address, and its bytes as two numbers. */
    private record Source(long high, long low, InetAddress address) {}

    private final int descriptor;
    /** All headers, then all slots. */
    private final ByteBuffer memory = ByteBuffer.allocateDirect(slot(SLOTS)).order(ByteOrder.nativeOrder());

    private final long base = MemorySegment.ofBuffer(memory).address();
    private final ByteBuf view = Unpooled.wrappedBuffer(memory.duplicate());
    private final @Nullable Source[] knownSources = new Source[1 << KNOWN_SOURCES_BITS];

    /** The socket must not block. */
    DatagramBatch(int descriptor) {
        this.descriptor = descriptor;
        for (int i = 0; i < SLOTS; i++) {
            int header = i * HEADER_BYTES;
            memory.putLong(header + NAME, base + slot(i) + SOCKET_ADDRESS)
                    .putInt(header + NAME_LENGTH, DATA - SOCKET_ADDRESS)
                    .putLong(header + VECTOR, base + slot(i))
                    .putLong(header + VECTOR_COUNT, 1)
                    .putLong(slot(i), base + slot(i) + DATA)
                    .putLong(slot(i) + Long.BYTES, MAX_DATAGRAM_BYTES);
        }
    }

    private static int slot(int index) {
        return SLOTS * HEADER_BYTES + index * SLOT_BYTES;
    }

    /** Replaces the batch, and returns how many datagrams it now has. */
    int receive() {
        try {
            return Math.max(0, (int) RECVMMSG.invokeExact(descriptor, base, SLOTS, 0, 0L));
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** Valid until the next call. It needs no release. */
    ByteBuf datagram(int index) {
        int start = slot(index) + DATA;
        return view.setIndex(start, start + memory.getInt(index * HEADER_BYTES + RECEIVED_LENGTH));
    }

    InetAddress source(int index) {
        int slot = slot(index);
        boolean ipv4 = memory.getShort(slot + SOCKET_ADDRESS) == AF_INET;
        int start = slot + (ipv4 ? IPV4_ADDRESS : IPV6_ADDRESS);
        long high = ipv4 ? 0 : memory.getLong(start);
        long low = ipv4 ? memory.getInt(start) : memory.getLong(start + Long.BYTES);
        int place = (int) (((high ^ low) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - KNOWN_SOURCES_BITS));
        Source known = knownSources[place];
        if (known == null || known.high != high || known.low != low) {
            known = new Source(high, low, addressAt(start, ipv4 ? 4 : 16));
            knownSources[place] = known;
        }
        return known.address;
    }

    private InetAddress addressAt(int start, int length) {
        byte[] bytes = new byte[length];
        memory.get(start, bytes);
        try {
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new AssertionError("only a wrong length causes this", e);
        }
    }
}
