package io.logboom.parse;

import io.logboom.record.Priority;
import io.logboom.record.RecordView;

/**
 * Reads a frame's header by the first {@link Dialect} that fits. It never rejects a frame: what no dialect is sure of
 * stays in the message. Reused by one thread.
 */
public final class SyslogParser {
    private final Header header;
    private final RecordView record;

    public SyslogParser(RecordView record) {
        this.record = record;
        this.header = new Header(record);
    }

    /** Fills the header's fields of a record just begun, and returns where its message starts. */
    public int parse(byte[] bytes, int start, int end) {
        int afterPriority = Priority.read(bytes, start, end, record);
        header.begin(bytes, afterPriority, end, afterPriority > start);
        for (Dialect dialect : Dialect.IN_ORDER) {
            if (dialect.read(header)) {
                return header.position();
            }
            header.restart();
        }
        return afterPriority;
    }
}
