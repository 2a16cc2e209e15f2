package io.logboom.stream;

import io.logboom.frame.FrameSink;
import io.logboom.record.Failure;
import io.logboom.record.RecordSink;
import io.logboom.record.RecordView;
import io.logboom.record.SavedHeader;
import io.logboom.record.Sender;
import org.jspecify.annotations.Nullable;

/** Makes a record of each frame of one stream. The pieces of a frame all get the first one's header. */
final class RecordMaker implements FrameSink {
    private final Workspace workspace;
    private final Sender sender;
    private final RecordSink sink;
    /** Set between the first and the last piece of a frame. */
    private @Nullable SavedHeader header;

    RecordMaker(Workspace workspace, Sender sender, RecordSink sink) {
        this.workspace = workspace;
        this.sender = sender;
        this.sink = sink;
    }

    @Override
    public void frame(byte[] bytes, int start, int end) {
        if (start < end) {
            RecordView record = workspace.begin(sender);
            workspace.parser().parse(bytes, start, end);
            sink.accept(record);
        }
    }

    @Override
    public void piece(byte[] bytes, int start, int end, Failure failure, boolean last) {
        if (start < end) {
            RecordView record = workspace.begin(sender);
            if (header != null) {
                header.applyTo(record);
                workspace.parser().parseTail(bytes, start, end);
            } else {
                workspace.parser().parse(bytes, start, end);
                header = new SavedHeader();
                header.copyFrom(record);
            }
            record.fail(failure);
            sink.accept(record);
        }
        if (last) {
            header = null;
        }
    }

    int heldBytes() {
        return header == null ? 0 : header.heldBytes();
    }
}
