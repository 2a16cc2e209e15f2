package io.logboom.stream;

import io.logboom.bytes.Bytes;
import io.logboom.group.GroupSpace;
import io.logboom.group.Grouping;
import io.logboom.parse.FrameParser;
import io.logboom.record.RecordView;
import io.logboom.record.Sender;
import io.logboom.time.Moment;
import org.jspecify.annotations.Nullable;

/** What the streams of one input share on one thread: the read window, the record view, and the time. */
public final class Workspace {
    private final Decoding decoding;
    private final Bytes window = new Bytes();
    private final RecordView record = new RecordView();
    private final FrameParser parser;
    private final @Nullable GroupSpace groups;
    private final Moment received = new Moment();
    private long nanos;

    public Workspace(Decoding decoding) {
        this.decoding = decoding;
        this.parser = new FrameParser(decoding.parsing(), record);
        Grouping grouping = decoding.grouping();
        this.groups = grouping == null ? null : new GroupSpace(grouping, decoding.cutter(), decoding.parsing());
    }

    /** Call before working on a stream. Ages count {@code monotonicNanos}, which stand still while reads are paused. */
    public void setTime(long epochMicros, long monotonicNanos) {
        received.setMicros(epochMicros);
        nanos = monotonicNanos;
    }

    public long nanos() {
        return nanos;
    }

    public Moment received() {
        return received;
    }

    Decoding decoding() {
        return decoding;
    }

    Bytes window() {
        return window;
    }

    FrameParser parser() {
        return parser;
    }

    @Nullable
    GroupSpace groups() {
        return groups;
    }

    RecordView begin(Sender sender) {
        record.begin(sender, received);
        return record;
    }
}
