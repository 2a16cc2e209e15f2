package io.logboom.listen;

import io.logboom.log.Reasons;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.OpenSslContextOption;
import io.netty.handler.ssl.ReferenceCountedOpenSslContext;
import io.netty.handler.ssl.ReferenceCountedOpenSslEngine;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.internal.tcnative.SSL;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** BoringSSL, set up for one identity. It holds native memory until its last release. Thread-safe. */
final class TlsContext {
    private final TlsIdentity identity;
    private final ReferenceCountedOpenSslContext context;

    TlsContext(TlsIdentity identity) {
        this.identity = identity;
        SslContextBuilder builder = SslContextBuilder.forServer(identity.key(), identity.chain())
                .sslProvider(SslProvider.OPENSSL_REFCNT)
                .protocols("TLSv1.2", "TLSv1.3")
                // Handshakes run on the lane in any case.
                .option(OpenSslContextOption.USE_TASKS, false)
                .trustManager(new ClientTrust(identity))
                .clientAuth(wantsClientCertificate() ? ClientAuth.REQUIRE : ClientAuth.NONE);
        try {
            context = (ReferenceCountedOpenSslContext) builder.build();
        } catch (SSLException e) {
            throw new IllegalArgumentException(Reasons.of(Objects.requireNonNullElse(e.getCause(), e)), e);
        }
        context.sessionContext().setSessionCacheEnabled(false);
    }

    boolean wantsClientCertificate() {
        return identity.wantsClientCertificate();
    }

    ClientNames clientNames() {
        return identity.clientNames();
    }

    /** Unlike a handler made around an engine, the context's own decrypts many TLS records in one call. */
    SslHandler newHandler(ByteBufAllocator allocator) {
        SslHandler handler = context.newHandler(allocator);
        // The connection times the handshake, by a clock that stands still while the lane is paused.
        handler.setHandshakeTimeoutMillis(0);
        // Syslog senders never read. Closing with a session ticket unread, they would reset, and lose their last bytes.
        SSL.setOptions(((ReferenceCountedOpenSslEngine) handler.engine()).sslPointer(), SSL.SSL_OP_NO_TICKET);
        return handler;
    }

    void retain() {
        context.retain();
    }

    void release() {
        context.release();
    }
}
