package io.logboom.lane;

import io.logboom.frame.Framer;
import io.logboom.record.Field;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.stats.SenderRow;
import io.logboom.stats.SenderTable;
import io.logboom.stats.WallClock;
import io.logboom.stream.ByteStream;
import io.logboom.stream.Workspace;
import io.netty.buffer.ByteBuf;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One sender's stream on a lane. Any call may pause the lane before it returns. Confined to the lane's thread. */
public final class Feed {
    /** How often the sender table is shown a record's host. */
    private static final long HOST_SAMPLE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Lane lane;
    private final InetAddress address;
    private final @Nullable String peer;
    private final ByteStream stream;
    private Sender sender;
    private Workspace workspace;
    private long lastReadNanos;
    private long nowMicros;
    private @Nullable SenderRow row;
    private long hostDueNanos;
    private boolean wantsHost = true;
    // Not yet accounted for.
    private int records;
    private int failed;
    private int bytes;
    /** What the budget knows this feed to hold. */
    int accountedBytes;

    Feed(Lane lane, InetAddress source, @Nullable String peer, Framer.Factory framing) {
        this.lane = lane;
        this.address = source;
        this.peer = peer;
        this.sender = sender(lane, source, peer);
        this.workspace = lane.workspace();
        this.stream = new ByteStream(workspace, framing, sender, this::accept);
        this.lastReadNanos = lane.nanos();
    }

    private static Sender sender(Lane lane, InetAddress address, @Nullable String peer) {
        return new Sender(
                NetUtil.toAddressString(address), peer, lane.input().zones().of(address));
    }

    /** Consumes a read of a byte stream, without releasing it. */
    public void read(ByteBuf read) {
        beginRead(read);
        stream.read(read);
        finish();
    }

    /** Consumes a frame that the transport has cut, without releasing it. */
    public void readFrame(ByteBuf frame) {
        beginRead(frame);
        stream.readFrame(frame);
        finish();
    }

    public void close() {
        begin();
        stream.close();
        lane.closed(this);
        finish();
    }

    /** How many of the latest frames reach back to the first that is not yet part of a sent record. */
    public int heldFrames() {
        return stream.heldFrames();
    }

    /** Sends the open group that holds the oldest frame, if there is one. */
    public void sendOldestGroup() {
        begin();
        stream.sendOldestGroup();
        finish();
    }

    /** Why the connection must be closed, or null. */
    public @Nullable String error() {
        return stream.error();
    }

    public String source() {
        return sender.address();
    }

    /** How long it has been silent, not counting the lane's pauses. */
    public long idleNanos() {
        return lane.nanos() - lastReadNanos;
    }

    /** Follows the lane's new plan. */
    void adopt() {
        begin();
        workspace = lane.workspace();
        sender = sender(lane, address, peer);
        begin();
        stream.adopt(workspace, sender);
        account();
    }

    void tick() {
        begin();
        stream.tick();
        account();
    }

    void letGo() {
        begin();
        stream.letGo();
        account();
    }

    private void beginRead(ByteBuf read) {
        begin();
        lastReadNanos = workspace.nanos();
        bytes = read.readableBytes();
        lane.read(bytes);
        wantsHost |= lastReadNanos - hostDueNanos >= 0;
    }

    private void begin() {
        nowMicros = WallClock.micros();
        workspace.setTime(nowMicros, lane.nanos());
    }

    private void accept(RecordView record) {
        records++;
        if (wantsHost) {
            sampleHost(record);
        }
        lane.accept(record);
        if (record.failure() != null) {
            failed++;
        }
    }

    /** Before the steps, which could fill the field with a record's contents. */
    private void sampleHost(RecordView record) {
        wantsHost = false;
        hostDueNanos = lastReadNanos + HOST_SAMPLE_NANOS;
        row().sawHost(record.get(Field.HOST));
    }

    /** Made at the first read, so a balancer's health check gets none. */
    private SenderRow row() {
        SenderTable table = lane.stats().senders();
        if (row == null || !row.isIn(table)) {
            row = table.row(sender.address(), nowMicros);
        }
        return row;
    }

    private void finish() {
        account();
        lane.holders().shedIfOver();
        lane.settle();
    }

    private void account() {
        if (records > 0 || bytes > 0) {
            lane.stats().received(records);
            row().add(nowMicros, records, bytes, failed);
            records = 0;
            failed = 0;
            bytes = 0;
        }
        lane.holders().update(this, stream.heldBytes());
    }
}
