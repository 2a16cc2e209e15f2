package io.logboom.stream;

import io.logboom.frame.FrameSink;
import io.logboom.group.GroupSpace;
import io.logboom.group.Grouper;
import io.logboom.record.Failure;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.record.SavedHeader;
import io.logboom.record.Sender;
import org.jspecify.annotations.Nullable;

/** Parses each frame of one stream, for the grouper or as a record. The pieces of a frame get the first one's header. */
final class RecordMaker implements FrameSink {
    private final RecordSink sink;
    private Workspace workspace;
    private Sender sender;
    private int truncate;
    private @Nullable Grouper grouper;
    /** Set between the first and the last piece of a frame. */
    private @Nullable SavedHeader header;
    /** Whether the open frame has passed {@link #truncate}. */
    private boolean truncating;

    RecordMaker(Workspace workspace, Sender sender, RecordSink sink) {
        this.sink = sink;
        follow(workspace, sender);
    }

    /** Takes other settings, once the grouper is closed. */
    void follow(Workspace next, Sender from) {
        GroupSpace groups = next.groups();
        workspace = next;
        sender = from;
        truncate = next.decoding().truncate();
        grouper = groups == null ? null : new Grouper(groups, from, sink);
    }

    @Nullable
    Grouper grouper() {
        return grouper;
    }

    @Override
    public void frame(byte[] bytes, int start, int end) {
        frame(bytes, start, end, 0);
    }

    @Override
    public void frame(byte[] bytes, int start, int end, int delimiterBytes) {
        if (end - start > truncate) {
            piece(bytes, start, end, Failure.TRUNCATED, true);
        } else if (grouper != null) {
            RecordView record = workspace.begin(sender);
            int headerBytes = workspace.parser().parse(bytes, start, end - delimiterBytes);
            grouper.add(record, headerBytes, delimiterBytes, workspace.nanos());
            grouper.endFrame();
        } else if (start < end) {
            RecordView record = workspace.begin(sender);
            workspace.parser().parse(bytes, start, end);
            sink.accept(record);
        }
    }

    @Override
    public void piece(byte[] bytes, int start, int end, Failure failure, boolean last) {
        int rest = start;
        if (header == null && start < end) {
            truncating = end - start > truncate;
            rest = truncating ? truncation(bytes, start, end) : end;
            firstPiece(bytes, start, rest, truncating ? null : failure);
        }
        if (header != null && rest < end) {
            RecordView record = workspace.begin(sender);
            header.applyTo(record);
            workspace.parser().parseTail(bytes, rest, end);
            record.fail(truncating ? Failure.TRUNCATED : failure);
            if (grouper == null || truncating) {
                sink.accept(record);
            } else {
                grouper.extend(record, workspace.nanos());
            }
        }
        if (last) {
            header = null;
            if (grouper != null) {
                grouper.endFrame();
            }
        }
    }

    private int truncation(byte[] bytes, int start, int end) {
        return workspace.decoding().cutter().place(bytes, start, start + truncate, end);
    }

    private void firstPiece(byte[] bytes, int start, int end, @Nullable Failure failure) {
        RecordView record = workspace.begin(sender);
        int headerBytes = workspace.parser().parse(bytes, start, end);
        header = new SavedHeader();
        header.copyFrom(record);
        if (failure != null) {
            record.fail(failure);
        }
        if (grouper == null) {
            sink.accept(record);
        } else {
            grouper.add(record, headerBytes, 0, workspace.nanos());
        }
    }

    int heldBytes() {
        return (header == null ? 0 : header.heldBytes()) + (grouper == null ? 0 : grouper.heldBytes());
    }
}
