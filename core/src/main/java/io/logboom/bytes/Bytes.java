package io.logboom.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.util.Arrays;

/**
 * A growable run of bytes that is cleared and reused.
 *
 * <p>Growth copies into a new array and leaves the old one intact, so a view of earlier bytes stays valid until
 * {@link #clear}.
 */
public final class Bytes {
    /** Room kept past the reserved end, so that writers may store whole words. */
    public static final int SLACK = 16;

    private static final byte[] NONE = {};

    private byte[] array;
    private int length;

    public Bytes() {
        array = NONE;
    }

    public Bytes(int capacity) {
        array = new byte[capacity + SLACK];
    }

    /** The UTF-8 bytes of a constant, with the slack that lets them be read in whole words. */
    public static Bytes of(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        Bytes bytes = new Bytes(encoded.length);
        bytes.append(encoded);
        return bytes;
    }

    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    public boolean isEmpty() {
        return length == 0;
    }

    public int capacity() {
        return array.length;
    }

    /** Sets the length, after a write into {@link #reserve}'s array or to take bytes back. */
    public void setLength(int length) {
        this.length = length;
    }

    public void clear() {
        length = 0;
    }

    /** Returns the array, with room for {@code more} bytes and the slack after {@link #length}. */
    public byte[] reserve(int more) {
        if (array.length - length < more + SLACK) {
            grow(more);
        }
        return array;
    }

    private void grow(int more) {
        array = Arrays.copyOf(array, Math.max(length + more + SLACK, array.length + (array.length >> 1) + 64));
    }

    /** Gives back the memory that the present bytes do not need. */
    public void trim() {
        if (length == 0) {
            array = NONE;
        } else if (array.length > 2 * (length + SLACK)) {
            array = Arrays.copyOf(array, length + SLACK);
        }
    }

    public void append(char ascii) {
        reserve(1)[length++] = (byte) ascii;
    }

    public void append(byte[] source) {
        append(source, 0, source.length);
    }

    public void append(Bytes source) {
        append(source.array, 0, source.length);
    }

    public void append(byte[] source, int start, int end) {
        int count = end - start;
        byte[] target = reserve(count);
        if (count <= SLACK && start <= source.length - SLACK) {
            // Two stores beat the call into the copy routine, and most fields are this short.
            long first = Words.getLong(source, start);
            long second = Words.getLong(source, start + 8);
            Words.putLong(target, length, first);
            Words.putLong(target, length + 8, second);
        } else {
            System.arraycopy(source, start, target, length, count);
        }
        length += count;
    }

    /** Appends and consumes all that is readable. */
    public void append(ByteBuf source) {
        int count = source.readableBytes();
        source.readBytes(reserve(count), length, count);
        length += count;
    }

    public void dropFirst(int count) {
        if (count > 0) {
            length -= count;
            System.arraycopy(array, count, array, 0, length);
        }
    }

    @Override
    public String toString() {
        return new String(array, 0, length, UTF_8);
    }
}
