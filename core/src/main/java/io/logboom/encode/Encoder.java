package io.logboom.encode;

import io.logboom.bytes.Bytes;
import io.logboom.record.RecordView;

/** Writes records. One thread's own, since it may remember things between records. */
@FunctionalInterface
public interface Encoder {
    void append(Bytes out, RecordView record);
}
