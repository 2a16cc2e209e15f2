package io.logboom.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian words in byte arrays, whatever the machine's own order. */
public final class Words {
    /** Multiplied by a byte, gives that byte in all eight lanes. */
    public static final long LANES = 0x0101010101010101L;

    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Flags the lanes that equal {@code value}. Only the lowest flag is exact: a borrow may set those above it. */
    public static long lanesEqual(long word, int value) {
        return lanesBelow(word ^ (value * LANES), 1);
    }

    /** Flags the lanes below {@code limit}, which is at most 128. Only the lowest flag is exact. */
    public static long lanesBelow(long word, int limit) {
        return (word - limit * LANES) & ~word & HIGH_BITS;
    }

    /** Flags, exactly, the lanes whose low seven bits lie between the two characters, both included. */
    public static long lanesBetween(long word, char low, char high) {
        long ascii = word & ~HIGH_BITS;
        return (ascii + (0x80 - low) * LANES) & ~(ascii + (0x7F - high) * LANES) & HIGH_BITS;
    }

    /** The first flagged lane of two words, or 16. It does not branch: which word ends a field is anyone's guess. */
    public static int firstLane(long firstFlags, long secondFlags) {
        int bits = Long.numberOfTrailingZeros(firstFlags);
        return (bits + (-(bits >>> 6) & Long.numberOfTrailingZeros(secondFlags))) >>> 3;
    }

    public static int firstLane(long flags) {
        return Long.numberOfTrailingZeros(flags) >>> 3;
    }

    /** The eight flags, side by side in the low byte. */
    public static long bitPerLane(long flags) {
        return (flags * 0x0002040810204081L) >>> 56;
    }
}
