package io.logboom.listen;

import org.jspecify.annotations.Nullable;

/** What a TCP listener gives each new connection, which keeps it through later reloads. */
record Terms(
        Transport transport,
        Guards guards,
        @Nullable RateLimit rateLimit,
        @Nullable TlsContext tls) {
    static Terms of(Endpoint endpoint, @Nullable Terms earlier) {
        TlsIdentity identity = endpoint.tls();
        return new Terms(
                endpoint.transport(),
                endpoint.guards(),
                RateLimit.of(endpoint.guards(), earlier == null ? null : earlier.rateLimit),
                identity == null ? null : new TlsContext(identity));
    }

    /** The native TLS context lives until the listener and every connection have released it. */
    Terms retain() {
        if (tls != null) {
            tls.retain();
        }
        return this;
    }

    void release() {
        if (tls != null) {
            tls.release();
        }
    }
}
