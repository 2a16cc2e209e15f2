package io.logboom.group;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.KeyTable;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of one connection: by stream, by their first line, by their last line, and the memory that they hold. */
final class Groups {
    /** Shedding takes this share at once, which pays for its walk over the groups. */
    private static final int SHED_ONE_IN = 16;

    private static final int SIZES = 20;

    private final Link byFirstLine = new Link(null);
    private final Link byLastLine = new Link(null);
    /** The stream of the latest line with a header. */
    private final Bytes key = new Bytes();

    private final long[] bytesBySize = new long[SIZES];
    private KeyTable<Group> table = new KeyTable<>();
    private @Nullable Group current;
    private long heldBytes;

    /** Turns to a record's stream. Most lines follow one of their own stream, and cost no hashing. */
    void select(RecordView record, Bytes wanted) {
        wanted.clear();
        append(wanted, record.get(Field.HOST));
        append(wanted, record.get(Field.APP));
        append(wanted, record.get(Field.PROCID));
        if (Arrays.equals(wanted.array(), 0, wanted.length(), key.array(), 0, key.length())) {
            return;
        }
        if (current != null && !current.isOpen() && current.state == 0) {
            remove(current);
        }
        key.clear();
        key.append(wanted);
        current = table.find(wanted.array(), 0, wanted.length());
    }

    private static void append(Bytes key, Value value) {
        if (value.isPresent()) {
            key.append(value.bytes(), value.start(), value.end());
        }
        key.append(' ');
    }

    /** The selected stream's group, open or not. */
    @Nullable
    Group current() {
        return current;
    }

    Group create() {
        Group group = new Group(key);
        table.add(group);
        current = group;
        return group;
    }

    void opened(Group group, long frame) {
        group.firstFrame = frame;
        group.byFirstLine.moveToEndOf(byFirstLine);
    }

    void touched(Group group, long nanos) {
        group.lastNanos = nanos;
        group.byLastLine.moveToEndOf(byLastLine);
        account(group, group.heldBytes());
    }

    private void account(Group group, int bytes) {
        if (bytes != group.accountedBytes) {
            heldBytes += bytes - group.accountedBytes;
            bytesBySize[sizeOf(group)] -= group.accountedBytes;
            group.accountedBytes = bytes;
            bytesBySize[sizeOf(group)] += bytes;
        }
    }

    /** Groups within a factor of two count as alike. */
    private static int sizeOf(Group group) {
        return Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(group.accountedBytes >> 9), 0, SIZES - 1);
    }

    void emptied(Group group) {
        group.byFirstLine.leave();
    }

    /** Forgets a group that is not open. */
    void remove(Group group) {
        group.byLastLine.leave();
        account(group, 0);
        if (group.equals(current)) {
            current = null;
        }
        table.remove(group);
        if (table.size() == 0) {
            table = new KeyTable<>(); // It never shrinks by itself.
        }
    }

    /** The open group that began first. */
    @Nullable
    Group oldest() {
        return byFirstLine.following();
    }

    /** The group, open or not, whose last line is oldest. */
    @Nullable
    Group idlest() {
        return byLastLine.following();
    }

    int heldBytes() {
        return (int) Math.min(heldBytes, Integer.MAX_VALUE / 2);
    }

    /** The groups to give up when memory is short: the idlest among the largest. */
    List<Group> largest() {
        long wanted = heldBytes / SHED_ONE_IN;
        int size = SIZES - 1;
        for (long found = bytesBySize[size]; found < wanted; found += bytesBySize[size]) {
            size--;
        }
        List<Group> chosen = new ArrayList<>();
        for (Group group = idlest(); group != null && wanted > 0; group = group.byLastLine.following()) {
            // One that is not open costs nothing to give up.
            if (sizeOf(group) >= size || !group.isOpen()) {
                chosen.add(group);
                wanted -= group.accountedBytes;
            }
        }
        return chosen;
    }
}
