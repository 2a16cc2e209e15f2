package io.logboom.record;

/** A stage that takes records. */
@FunctionalInterface
public interface RecordSink {
    /** The record is valid until this returns: copy what you keep. */
    void accept(RecordView record);
}
