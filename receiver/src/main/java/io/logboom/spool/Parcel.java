package io.logboom.spool;

import io.logboom.batch.Chunk;

/**
 * A chunk on its way to a {@link Downstream}, which settles each record once, by confirming or refusing it. Records and
 * parcels may be settled in any order. One that never is will come again after a restart.
 *
 * <p>Threads: the downstream's.
 */
public interface Parcel {
    /** Valid until {@link #release}. */
    Chunk chunk();

    /** The records from one index up to another are safe at their destination. May follow {@link #release}. */
    void confirm(int from, int to);

    /** Like {@link #confirm}, for records that the downstream has counted itself. */
    void settle(int from, int to);

    /** Makes the record a dead letter. Must come before {@link #release}. */
    void refuse(int record, String reason);

    /** Gives the chunk back for reuse. */
    void release();
}
