package io.logboom.stream;

import io.logboom.bytes.Bytes;
import io.logboom.frame.Framer;
import io.logboom.frame.OctetFramer;
import io.logboom.frame.Pieces;
import io.logboom.group.Grouper;
import io.logboom.record.RecordSink;
import io.logboom.record.Sender;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/**
 * One connection's bytes, from reads to records.
 *
 * <p>A read is moved in one piece into the thread's window, and its records are views of that window. Only the start of
 * a frame that the read leaves open is copied aside, so a slow sender never pins a read buffer.
 *
 * <p>Threads: confined to the thread that owns the workspace.
 */
public final class ByteStream {
    private final RecordMaker records;
    private final Pieces pieces;
    private final Framer framer;
    private final Bytes unconsumed = new Bytes();
    private Workspace workspace;
    private long lastReadNanos;

    public ByteStream(Workspace workspace, Sender sender, RecordSink sink) {
        this(workspace, workspace.decoding().framing(), sender, sink);
    }

    /** For a transport with frames of its own, as RELP has. {@link #heldFrames} must count its empty frames too. */
    public ByteStream(Workspace workspace, Framer.Factory framing, Sender sender, RecordSink sink) {
        Decoding decoding = workspace.decoding();
        this.workspace = workspace;
        this.records = new RecordMaker(workspace, sender, sink);
        this.pieces = new Pieces(decoding.maxFrame(), decoding.cutter(), records);
        this.framer = framing.create(pieces);
    }

    /** Consumes the read, without releasing it. */
    public void read(ByteBuf read) {
        lastReadNanos = workspace.nanos();
        if (unconsumed.length() > read.readableBytes()) {
            // The smaller part moves to the larger, so that tiny reads of a long frame cost no more than their size.
            unconsumed.append(read);
            unconsumed.dropFirst(framer.cut(unconsumed.array(), 0, unconsumed.length()));
            return;
        }
        Bytes window = workspace.window();
        window.clear();
        window.append(unconsumed);
        window.append(read);
        int rest = framer.cut(window.array(), 0, window.length());
        unconsumed.clear();
        if (rest < window.length()) {
            unconsumed.append(window.array(), rest, window.length());
        }
    }

    /** Consumes a frame that the transport has cut, in place of {@link #read}. A terminator at its end is dropped. */
    public void readFrame(ByteBuf frame) {
        Bytes window = workspace.window();
        window.clear();
        window.append(frame);
        pieces.complete(window.array(), 0, OctetFramer.withoutTerminator(window.array(), 0, window.length()));
    }

    /** How many of the latest frames reach back to the first that is not yet part of a sent record. */
    public int heldFrames() {
        Grouper grouper = records.grouper();
        return grouper == null ? 0 : grouper.heldFrames();
    }

    /** Sends the open group that holds the oldest frame, if there is one. */
    public void sendOldestGroup() {
        Grouper grouper = records.grouper();
        if (grouper != null) {
            grouper.sendOldest();
        }
    }

    /** A reload has changed the input: open groups are sent, and all but the framing follows the new settings. */
    public void adopt(Workspace next, Sender sender) {
        sendGroups();
        workspace = next;
        records.follow(next, sender);
        pieces.limit(next.decoding().maxFrame(), next.decoding().cutter());
    }

    private void sendGroups() {
        Grouper grouper = records.grouper();
        if (grouper != null) {
            grouper.close();
        }
    }

    /** Why the connection must be closed, or null. */
    public @Nullable String error() {
        return framer.error();
    }

    /** The memory that it holds between reads. While this is not 0, {@link #tick} must be called. */
    public int heldBytes() {
        return unconsumed.capacity() + records.heldBytes();
    }

    /** Time has passed: sends what has waited long enough, and gives back memory that is no longer needed. */
    public void tick() {
        unconsumed.dropFirst(framer.tick(unconsumed.array(), 0, unconsumed.length(), lastReadNanos, workspace.nanos()));
        unconsumed.trim();
        Grouper grouper = records.grouper();
        if (grouper != null) {
            grouper.tick(workspace.nanos());
        }
    }

    /** Memory is short: sends the largest of what it holds as {@code unfinished}. The stream goes on. */
    public void letGo() {
        Grouper grouper = records.grouper();
        int before = heldBytes();
        if (grouper == null || unconsumed.length() > grouper.heldBytes()) {
            unconsumed.dropFirst(framer.letGo(unconsumed.array(), 0, unconsumed.length()));
            unconsumed.trim();
        }
        // What the framer lets go may only have moved into a group.
        if (grouper != null && heldBytes() >= before) {
            grouper.letGo();
        }
    }

    /** The stream has ended: sends what is left. */
    public void close() {
        framer.finish(unconsumed.array(), 0, unconsumed.length());
        unconsumed.clear();
        unconsumed.trim();
        sendGroups();
    }
}
