package io.logboom.listen;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.logboom.bytes.Bytes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.Arrays;

/** The transaction numbers of one RELP session that wait for their answer, oldest first. */
final class Acknowledgements {
    private static final byte[] OK = " rsp 6 200 OK\n".getBytes(US_ASCII);
    private static final int MAX_DIGITS = 9;
    private static final int FIRST_CAPACITY = 16;

    private int[] transactions = new int[FIRST_CAPACITY];
    private int count;

    void add(int transaction) {
        if (count == transactions.length) {
            transactions = Arrays.copyOf(transactions, 2 * count);
        }
        transactions[count++] = transaction;
    }

    int count() {
        return count;
    }

    /** Takes the oldest ones off, and returns their answers. {@code text} is scratch space. */
    ByteBuf answer(int oldest, Bytes text, ByteBufAllocator allocator) {
        text.clear();
        byte[] bytes = text.reserve(oldest * (MAX_DIGITS + OK.length));
        // Written backwards, since that is the order in which digits come.
        int end = oldest * (MAX_DIGITS + OK.length);
        int at = end;
        for (int i = oldest - 1; i >= 0; i--) {
            at -= OK.length;
            System.arraycopy(OK, 0, bytes, at, OK.length);
            int rest = transactions[i];
            do {
                bytes[--at] = (byte) ('0' + rest % 10);
                rest /= 10;
            } while (rest > 0);
        }
        count -= oldest;
        System.arraycopy(transactions, oldest, transactions, 0, count);
        if (count == 0 && transactions.length > 1024) {
            transactions = new int[FIRST_CAPACITY];
        }
        return allocator.ioBuffer(end - at).writeBytes(bytes, at, end - at);
    }
}
