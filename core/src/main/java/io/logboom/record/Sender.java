package io.logboom.record;

import io.logboom.bytes.Bytes;
import io.logboom.time.Zone;
import org.jspecify.annotations.Nullable;

/** Who is at the other end of a stream. Never changed once made. */
public final class Sender {
    private final String address;
    private final Bytes source;
    private final @Nullable Bytes peer;
    private final Zone zone;

    /** {@code peer} is the name in its client certificate; {@code zone} is for its stamps that have none. */
    public Sender(String address, @Nullable String peer, Zone zone) {
        this.address = address;
        this.source = Bytes.of(address);
        this.peer = peer == null ? null : Bytes.of(peer);
        this.zone = zone;
    }

    public String address() {
        return address;
    }

    public Zone zone() {
        return zone;
    }

    Bytes source() {
        return source;
    }

    @Nullable
    Bytes peer() {
        return peer;
    }
}
