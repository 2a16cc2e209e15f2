package io.logboom.json;

import io.logboom.bytes.Hash;
import java.util.Arrays;

/** The keys met in the objects of one value, as places in its copy. Emptied in constant time. One thread. */
final class KeySet {
    /** A slot's ints: the round that filled it, the key's hash, its object, and where it starts. */
    private static final int WIDTH = 4;

    private int[] slots = new int[64 * WIDTH];
    private int round;
    private int size;

    void clear() {
        size = 0;
        if (++round == Integer.MAX_VALUE) {
            Arrays.fill(slots, 0);
            round = 1;
        }
    }

    /** Returns false if the object has the key already. A key includes its quotes, so none is the start of another. */
    boolean add(int object, byte[] copy, int start, int end) {
        int hash = (int) Hash.of(Hash.TABLE_SEED + object, copy, start, end);
        int slot = firstSlot(hash);
        for (; slots[slot] == round; slot = nextSlot(slot)) {
            int known = slots[slot + 3];
            if (slots[slot + 1] == hash
                    && slots[slot + 2] == object
                    && Arrays.equals(copy, known, known + end - start, copy, start, end)) {
                return false;
            }
        }
        slots[slot] = round;
        slots[slot + 1] = hash;
        slots[slot + 2] = object;
        slots[slot + 3] = start;
        if (++size * 2 * WIDTH > slots.length) {
            grow();
        }
        return true;
    }

    private void grow() {
        int[] old = slots;
        slots = new int[old.length * 2];
        for (int from = 0; from < old.length; from += WIDTH) {
            if (old[from] == round) {
                int slot = firstSlot(old[from + 1]);
                while (slots[slot] == round) {
                    slot = nextSlot(slot);
                }
                System.arraycopy(old, from, slots, slot, WIDTH);
            }
        }
    }

    private int firstSlot(int hash) {
        return (hash * WIDTH) & (slots.length - 1);
    }

    private int nextSlot(int slot) {
        return (slot + WIDTH) & (slots.length - 1);
    }
}
