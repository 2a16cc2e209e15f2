package io.logboom.record;

import static java.util.Objects.requireNonNull;

import io.logboom.bytes.Bytes;
import io.logboom.time.Moment;
import io.logboom.time.StampWriter;
import io.logboom.time.Zone;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A window on one record. Its values borrow the read buffer, so it is valid only until the stage that was handed it
 * returns.
 *
 * <p>Threads: each event loop reuses one for all its records.
 */
public final class RecordView {
    private static final Map<Failure, Bytes> FAILURE_CODES = new EnumMap<>(Failure.class);

    static {
        for (Failure failure : Failure.values()) {
            FAILURE_CODES.put(failure, Bytes.of(failure.code()));
        }
    }

    private Value[] values = new Value[Field.BUILT_IN_COUNT];
    private boolean[] listed = new boolean[Field.BUILT_IN_COUNT];
    private Field[] added = {};
    private int addedCount;

    private final Moment timestamp = new Moment();
    private final Moment received = new Moment();
    private final StampWriter timestampWriter = new StampWriter();
    private final StampWriter receivedWriter = new StampWriter();
    private final Bytes scratch = new Bytes(1024);
    private Sender sender = new Sender("", null, Zone.UTC);
    private @Nullable Failure failure;
    private boolean undecodable;

    public RecordView() {
        Arrays.setAll(values, _ -> new Value());
    }

    /** Begins the next record, with no header and no message. */
    public void begin(Sender from, Moment receivedAt) {
        sender = from;
        received.set(receivedAt);
        failure = null;
        undecodable = false;
        scratch.clear();
        while (addedCount > 0) {
            int slot = added[--addedCount].slot();
            values[slot].clear();
            listed[slot] = false;
        }
        edit(Field.FAILURE).clear();
        edit(Field.SOURCE).setText(from.source());
        Bytes peer = from.peer();
        if (peer == null) {
            edit(Field.PEER).clear();
        } else {
            edit(Field.PEER).setText(peer);
        }
        edit(Field.FACILITY).clear();
        edit(Field.SEVERITY).clear();
        clearHeader();
    }

    /** Forgets what follows the priority in a header. */
    public void clearHeader() {
        timestamp.set(received);
        edit(Field.HOST).setText(sender.source());
        edit(Field.APP).clear();
        edit(Field.PROCID).clear();
        edit(Field.MSGID).clear();
        edit(Field.STRUCTURED_DATA).clear();
    }

    /** The field's value, for reading; the two times come as text. */
    public Value get(Field field) {
        int slot = field.slot();
        if (slot >= values.length) {
            growTo(slot);
        }
        if (slot == Field.TIMESTAMP.slot()) {
            render(timestampWriter, timestamp, values[slot]);
        } else if (slot == Field.RECEIVED.slot()) {
            render(receivedWriter, received, values[slot]);
        }
        return values[slot];
    }

    private void render(StampWriter writer, Moment moment, Value into) {
        int start = scratch.length();
        writer.append(scratch, moment);
        into.setText(scratch.array(), start, scratch.length());
    }

    /** The field's value, for setting or clearing. The two times are set through their moments instead. */
    public Value edit(Field field) {
        if (!field.isBuiltIn()) {
            list(field);
        }
        return values[field.slot()];
    }

    private void list(Field field) {
        if (field.slot() >= values.length) {
            growTo(field.slot());
        }
        if (!listed[field.slot()]) {
            listed[field.slot()] = true;
            added[addedCount++] = field;
        }
    }

    private void growTo(int slot) {
        Value[] old = values;
        values = new Value[slot + 1];
        Arrays.setAll(values, i -> i < old.length ? old[i] : new Value());
        listed = Arrays.copyOf(listed, values.length);
        added = Arrays.copyOf(added, values.length);
    }

    /** The value in the slot of one of {@link Field#STANDARD}. */
    public Value standard(int slot) {
        return values[slot];
    }

    /** How many fields steps have touched. Some may be absent again. */
    public int addedCount() {
        return addedCount;
    }

    public Field added(int index) {
        return added[index];
    }

    public Moment timestamp() {
        return timestamp;
    }

    public Moment received() {
        return received;
    }

    public Sender sender() {
        return sender;
    }

    /** Room for values that are not in the read buffer. Append only; it is emptied for each record. */
    public Bytes scratch() {
        return scratch;
    }

    public @Nullable Failure failure() {
        return failure;
    }

    public void fail(Failure why) {
        failure = why;
        edit(Field.FAILURE).setText(requireNonNull(FAILURE_CODES.get(why)));
    }

    /** Whether transcoding met bytes that are invalid in the input's charset. Invalid UTF-8 is found on encoding. */
    public boolean isUndecodable() {
        return undecodable;
    }

    public void markUndecodable() {
        undecodable = true;
    }
}
