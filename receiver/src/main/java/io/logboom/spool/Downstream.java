package io.logboom.spool;

/** An open {@link Destination}. Only the spool's reading thread calls it, and it never waits for long in a call. */
public interface Downstream {
    boolean hasRoom();

    /** Parcels come in the spool's order. */
    void take(Parcel parcel);

    /** Does what is due, and returns the nanoseconds until more is, or {@link Sink#IDLE}. */
    long tick(long nowNanos);

    /** A reload asks for this. */
    default void reopen() {}

    /** Settles what it can within a few seconds. The rest stays in the spool. */
    void close();
}
