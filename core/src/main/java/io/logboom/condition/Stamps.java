package io.logboom.condition;

import io.logboom.time.Moment;
import io.logboom.time.StampReader;
import io.logboom.time.TimeFormat;
import io.logboom.time.Zone;
import org.jspecify.annotations.Nullable;

/** Reads a field that is one time stamp and nothing else. Reused by one thread. */
public final class Stamps {
    private final StampReader reader = new StampReader();
    private final @Nullable TimeFormat format;

    /** With no format, a stamp is RFC 3339 or seconds since 1970. */
    public Stamps(@Nullable TimeFormat format) {
        this.format = format;
    }

    /** Returns false, and leaves {@code into} alone, if it is no stamp. */
    public boolean read(byte[] text, int start, int end, Zone zone, Moment received, Moment into) {
        boolean whole = format == null
                ? reader.iso(text, start, end) == end || reader.epoch(text, start, end) == end
                : reader.formatted(format, text, start, end) == end;
        return whole && reader.resolve(zone, received, into);
    }
}
