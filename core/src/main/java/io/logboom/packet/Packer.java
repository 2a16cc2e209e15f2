package io.logboom.packet;

import io.logboom.batch.Chunk;
import io.logboom.batch.KeyedBatcher;
import io.logboom.bytes.Bytes;
import io.logboom.bytes.KeyTable;
import io.logboom.bytes.Words;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.util.LinkedHashSet;
import java.util.SequencedSet;

/**
 * Gathers records into packets, by destination and key.
 *
 * <p>Invariant: a record that was added is in an open batch, or is an entry of exactly one packet.
 *
 * <p>Threads: one. Times are microseconds from any origin.
 */
public final class Packer {
    public static final long NEVER = Long.MAX_VALUE;

    private static final long RECORD_START =
            Words.getLong(Bytes.of("{\"timestamp\"").array(), 0);

    /** Takes what leaves. */
    public interface Outlet {
        /** Where the next packet is to be written. */
        Packets packets();

        /** The record being added can be in no packet. */
        void refuse(Chunk chunk, int record, String reason);
    }

    private final PacketRules rules;
    private final Outlet outlet;
    private final KeyedBatcher<Group> batcher;
    private final KeyTable<Group> groups = new KeyTable<>();
    /** The groups that hold just a previous batch, the oldest first. */
    private final SequencedSet<Group> resting = new LinkedHashSet<>();

    private final PacketWriter writer = new PacketWriter();
    private final Bytes scratch = new Bytes();
    private final int roomBytes;
    /** With overlap a batch is in two packets, and must leave the other half to its neighbour. */
    private final int batchBytes;

    private final String tooLarge;
    /** All that is held, but the open batches. */
    private long otherBytes;

    private long takenBytes;
    private long now = Long.MIN_VALUE;
    private boolean discarding;

    public Packer(PacketRules rules, ByteBufAllocator allocator, Outlet outlet) {
        this.rules = rules;
        this.outlet = outlet;
        // Its limit would know nothing of the other bytes, so the limit is kept here.
        this.batcher = new KeyedBatcher<>(allocator, Long.MAX_VALUE, this::complete);
        this.roomBytes = rules.maxBytes() - PacketWriter.ENVELOPE_BYTES;
        this.batchBytes = rules.overlap() ? roomBytes / 2 : roomBytes;
        this.tooLarge =
                "the record does not fit in a packet of %d bytes. Raise packets.max_bytes".formatted(rules.maxBytes());
    }

    /** First completes what is due at that time. The tag comes back with the record's packet. */
    public void add(Chunk chunk, int record, long tag, long time) {
        if (time > now) {
            while (completeOneDue(time)) {}
        }
        int start = chunk.valueStart(record);
        int bytes = chunk.valueEnd(record) - start + 1;
        if (bytes > roomBytes) {
            outlet.refuse(chunk, record, tooLarge);
        } else if (bytes <= Long.BYTES || Words.getLong(chunk.values().array(), start) != RECORD_START) {
            // It was spooled when the output had another format.
            outlet.refuse(chunk, record, "the record is not in the json format, so no packet can hold it");
        } else {
            join(groupWithRoom(chunk, record, bytes), chunk, record, tag, bytes);
            keepWithinLimits();
        }
    }

    private Group groupWithRoom(Chunk chunk, int record, int bytes) {
        Group.name(scratch, chunk, record);
        Group group = groups.find(scratch.array(), 0, scratch.length());
        if (group != null
                && group.isOpen()
                && group.newBytes + bytes > Math.min(batchBytes, roomBytes - group.previousBytes)) {
            batcher.send(group);
            group = rules.overlap() ? group : null;
        }
        if (group == null) {
            group = new Group(scratch);
            groups.add(group);
            otherBytes += group.ownBytes();
        }
        return group;
    }

    private void join(Group group, Chunk chunk, int record, long tag, int bytes) {
        if (!group.isOpen()) {
            if (group.previousBytes > 0) {
                resting.remove(group);
            }
            group.receivedMicros = chunk.receivedMicros(record);
            group.takenBytes = takenBytes;
            if (group.previousBytes + bytes > roomBytes) {
                setPrevious(group, Unpooled.EMPTY_BUFFER, 0);
            }
        }
        Member.encode(scratch, chunk, record, tag);
        batcher.add(group, scratch.array(), 0, scratch.length(), now);
        group.newBytes += bytes;
        takenBytes += scratch.length() + group.key().length;
        if (group.records() >= rules.size() || group.newBytes >= batchBytes) {
            batcher.send(group);
        }
    }

    private void keepWithinLimits() {
        for (Group oldest = batcher.oldest(); oldest != null || !resting.isEmpty(); oldest = batcher.oldest()) {
            if (oldest != null && takenBytes - oldest.takenBytes > rules.maxLagBytes()) {
                batcher.send(oldest);
            } else if (heldBytes() > rules.memoryBytes()) {
                endOldest();
            } else {
                return;
            }
        }
    }

    private void complete(Group group, ByteBuf batch) {
        if (!discarding) {
            writer.write(outlet.packets(), group, batch);
        }
        if (rules.overlap()) {
            setPrevious(group, batch.retain(), group.newBytes);
            group.newBytes = 0;
            // When catching up, time moves in leaps.
            group.completedAt = Math.min(now, group.openedAt() + rules.timeoutMicros());
            resting.add(group);
        } else {
            forget(group);
        }
    }

    private void setPrevious(Group group, ByteBuf batch, int bytes) {
        otherBytes += batch.capacity() - group.previous.capacity();
        group.previous.release();
        group.previous = batch;
        group.previousBytes = bytes;
    }

    private void forget(Group group) {
        setPrevious(group, Unpooled.EMPTY_BUFFER, 0);
        groups.remove(group);
        otherBytes -= group.ownBytes();
    }

    /** Completes the oldest packet, or forgets a previous batch that is older still. */
    private void endOldest() {
        Group oldest = batcher.oldest();
        if (oldest == null || (!resting.isEmpty() && resting.getFirst().completedAt <= oldest.openedAt())) {
            forget(resting.removeFirst());
        } else {
            batcher.send(oldest);
        }
    }

    /** When the next timeout ends, or {@link #NEVER}. */
    public long dueAt() {
        Group oldest = batcher.oldest();
        long since = Math.min(
                oldest == null ? NEVER : oldest.openedAt(), resting.isEmpty() ? NEVER : resting.getFirst().completedAt);
        return since == NEVER ? NEVER : since + rules.timeoutMicros();
    }

    /** Moves on to the time, and ends one timeout. Returns false if none is due. */
    public boolean completeOneDue(long time) {
        now = Math.max(now, time);
        boolean due = dueAt() <= now;
        if (due) {
            endOldest();
        }
        return due;
    }

    /** Completes the oldest packet, due or not. Returns false if none is open. */
    public boolean completeOne() {
        Group oldest = batcher.oldest();
        if (oldest != null) {
            batcher.send(oldest);
        }
        return oldest != null;
    }

    /** Counts memory that the caller holds for open packets' sake, or with a negative number has freed. */
    public void charge(long bytes) {
        otherBytes += bytes;
    }

    public long heldBytes() {
        return batcher.heldBytes() + otherBytes;
    }

    /** Frees all memory. What is still open is in no packet. */
    public void close() {
        discarding = true;
        batcher.sendAll();
        resting.forEach(this::forget);
        resting.clear();
    }
}
