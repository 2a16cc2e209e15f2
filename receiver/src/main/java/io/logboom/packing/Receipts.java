package io.logboom.packing;

import io.logboom.spool.Parcel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which records of which parcels are done with. Packets take records in no order, and telling the spool of
 * each would cost more than all the rest, so it is told once a parcel.
 */
final class Receipts {
    private static final long OBJECT_BYTES = 160;

    private static final class Receipt {
        final long firstTag;
        final BitSet done = new BitSet();

        @Nullable
        Parcel parcel;

        int count;
        int open;

        Receipt(int slot) {
            firstTag = (long) slot << Integer.SIZE;
        }

        long heldBytes() {
            return OBJECT_BYTES + count / Byte.SIZE;
        }

        void settle() {
            if (parcel != null) {
                for (int from = done.nextSetBit(0); from >= 0; from = done.nextSetBit(done.nextClearBit(from))) {
                    parcel.settle(from, done.nextClearBit(from));
                }
                parcel = null;
                done.clear();
            }
        }
    }

    private final List<Receipt> slots = new ArrayList<>();
    private final Deque<Receipt> free = new ArrayDeque<>();
    private final LongConsumer charge;

    /** {@code charge} is told by how many bytes the memory in use has changed. */
    Receipts(LongConsumer charge) {
        this.charge = charge;
    }

    /** Returns the tag of its first record. Those of the others follow it. */
    long open(Parcel parcel) {
        if (free.isEmpty()) {
            slots.add(new Receipt(slots.size()));
            free.push(slots.getLast());
        }
        Receipt receipt = free.pop();
        receipt.parcel = parcel;
        receipt.count = parcel.chunk().count();
        receipt.open = receipt.count;
        charge.accept(receipt.heldBytes());
        return receipt.firstTag;
    }

    void done(long tag) {
        Receipt receipt = slots.get((int) (tag >>> Integer.SIZE));
        receipt.done.set((int) tag);
        if (--receipt.open == 0) {
            receipt.settle();
            charge.accept(-receipt.heldBytes());
            free.push(receipt);
        }
    }

    /** Tells the spool of the parcels that are partly done too, so that a stop repeats nothing. */
    void close() {
        slots.forEach(Receipt::settle);
    }
}
