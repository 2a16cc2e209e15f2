package io.logboom.packing;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.logboom.batch.Chunk;
import io.logboom.log.Reasons;
import io.logboom.output.OutputContext;
import io.logboom.packet.Packer;
import io.logboom.packet.PacketRules;
import io.logboom.packet.Packets;
import io.logboom.spool.Downstream;
import io.logboom.spool.Parcel;
import io.logboom.spool.SpooledRecord;
import io.logboom.stats.WallClock;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Packs a spool's records, and hands the packets to another downstream.
 *
 * <p>Invariant: a record leaves the spool only once the first packet that holds it is confirmed, or its dead letter is
 * synced. So open packets need no saving: after a crash they are built again.
 */
final class PacketSender implements Downstream, Packer.Outlet {
    private static final int SHIP_AT_BYTES = 256 * 1024;
    private static final long FINISH_NANOS = SECONDS.toNanos(10);
    private static final long RECHECK_NANOS = MILLISECONDS.toNanos(10);

    private final Downstream receiver;
    private final OutputContext context;
    private final Packer packer;
    private final Receipts receipts;
    private final long startNanos = System.nanoTime();
    private final Deque<Packets> spare = new ArrayDeque<>();
    /** The tags of records whose dead letters are not synced yet. */
    private final List<Long> refused = new ArrayList<>();

    private Packets filling = new Packets();
    private long spareBytes;
    private long firstTag;
    /** Whether the spool has had the chance to give more since the last tick, and gave nothing. */
    private boolean caughtUp;
    /** As of the last tick, for the admin thread. */
    private volatile long openBytes;

    PacketSender(PacketRules rules, Downstream receiver, OutputContext context) {
        this.receiver = receiver;
        this.context = context;
        this.packer = new Packer(rules, ByteBufAllocator.DEFAULT, this);
        this.receipts = new Receipts(packer::charge);
        context.stats().publish("open_packet_bytes", () -> openBytes);
    }

    @Override
    public boolean hasRoom() {
        return receiver.hasRoom();
    }

    /** A record's time is the monotonic clock's less its age, so a backlog gives the packets that it would have. */
    @Override
    public void take(Parcel parcel) {
        caughtUp = false;
        Chunk chunk = parcel.chunk();
        long now = micros(System.nanoTime());
        long wallMicros = WallClock.micros();
        firstTag = receipts.open(parcel);
        for (int i = 0, count = chunk.count(); i < count; i++) {
            packer.add(chunk, i, firstTag + i, now - Math.max(0, wallMicros - chunk.receivedMicros(i)));
        }
        parcel.release();
    }

    private long micros(long nanos) {
        return NANOSECONDS.toMicros(nanos - startNanos);
    }

    @Override
    public Packets packets() {
        if (filling.chunk().usedBytes() >= SHIP_AT_BYTES) {
            ship();
        }
        return filling;
    }

    private void ship() {
        if (!filling.chunk().isEmpty()) {
            receiver.take(new Shipment(filling));
            filling = spare.isEmpty() ? new Packets() : spare.pop();
            spareBytes -= filling.chunk().heldBytes();
        }
    }

    @Override
    public void refuse(Chunk chunk, int record, String reason) {
        SpooledRecord letter = SpooledRecord.of(chunk, record);
        refuse(firstTag + record, reason, letter, letter.value());
    }

    private void refuse(long tag, String reason, SpooledRecord like, byte[] value) {
        context.refusals().add(reason, like.destination(), like.key(), value, like.receivedMicros());
        refused.add(tag);
    }

    @Override
    public long tick(long nowNanos) {
        long now = micros(nowNanos);
        while (caughtUp && hasRoom() && packer.completeOneDue(now)) {}
        ship();
        long waitNanos = receiver.tick(nowNanos);
        settleRefused();
        openBytes = packer.heldBytes();
        // Unless the next tick is preceded by a parcel.
        caughtUp = hasRoom();
        long due = packer.dueAt();
        return due == Packer.NEVER || !hasRoom()
                ? waitNanos
                : Math.min(waitNanos, MICROSECONDS.toNanos(Math.max(0, due - now)));
    }

    private void settleRefused() {
        if (refused.isEmpty()) {
            return;
        }
        try {
            context.refusals().sync();
            refused.forEach(receipts::done);
        } catch (IOException e) {
            context.stats().error(Reasons.of(e) + ", so their records stay in the spool until the next start");
        }
        refused.clear();
    }

    @Override
    public void close() {
        long start = System.nanoTime();
        while (!context.stats().isFailing() && System.nanoTime() - start < FINISH_NANOS) {
            if (!hasRoom()) {
                long waitNanos = receiver.tick(System.nanoTime());
                LockSupport.parkNanos(hasRoom() ? 0 : Math.min(waitNanos, RECHECK_NANOS));
            } else if (!packer.completeOne()) {
                break;
            }
        }
        ship();
        receiver.close();
        settleRefused();
        receipts.close();
        packer.close();
    }

    /** Packets on their way. What becomes of one becomes of its new records. */
    private final class Shipment implements Parcel {
        private final Packets packets;
        private int unsettled;
        private boolean released;

        Shipment(Packets packets) {
            this.packets = packets;
            this.unsettled = packets.chunk().count();
        }

        @Override
        public Chunk chunk() {
            return packets.chunk();
        }

        @Override
        public void confirm(int from, int to) {
            for (int i = from; i < to; i++) {
                context.stats().delivered(packets.firstEntry(i + 1) - packets.firstEntry(i), chunk().receivedMicros(i));
            }
            settle(from, to);
        }

        @Override
        public void settle(int from, int to) {
            for (int entry = packets.firstEntry(from), end = packets.firstEntry(to); entry < end; entry++) {
                receipts.done(packets.tag(entry));
            }
            finished(to - from);
        }

        /** Each record becomes a dead letter of its own, so that a replay packs them afresh. */
        @Override
        public void refuse(int packet, String reason) {
            SpooledRecord whole = SpooledRecord.of(chunk(), packet);
            for (int entry = packets.firstEntry(packet); entry < packets.firstEntry(packet + 1); entry++) {
                byte[] value = Arrays.copyOfRange(chunk().values().array(), packets.start(entry), packets.end(entry));
                PacketSender.this.refuse(packets.tag(entry), reason, whole, value);
            }
            finished(1);
        }

        @Override
        public void release() {
            released = true;
            finished(0);
        }

        private void finished(int count) {
            unsettled -= count;
            if (released && unsettled == 0 && spareBytes + chunk().heldBytes() <= context.memoryBytes() / 2) {
                spareBytes += chunk().heldBytes();
                packets.clear();
                spare.push(packets);
            }
        }
    }
}
