package io.logboom.listen;

import static java.util.Objects.requireNonNullElse;

import io.logboom.log.Reasons;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.nio.channels.ClosedChannelException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/**
 * Starts TLS at a connection's first bytes, so that a silent one costs no native memory, and reports how the handshake
 * ended. Confined to the lane.
 */
final class TlsHandshake extends ChannelInboundHandlerAdapter {
    private final Connection connection;
    private final TlsContext tls;
    private @Nullable SslHandler ssl;

    TlsHandshake(Connection connection, TlsContext tls) {
        this.connection = connection;
        this.tls = tls;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object read) {
        if (ssl == null) {
            ssl = tls.newHandler(context.alloc());
            context.pipeline().addAfter(context.name(), "tls", ssl).addAfter("tls", null, new Outcome(ssl));
        }
        context.fireChannelRead(read);
    }

    private final class Outcome extends ChannelInboundHandlerAdapter {
        private final SslHandler handler;

        Outcome(SslHandler handler) {
            this.handler = handler;
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            switch (event) {
                case SslHandshakeCompletionEvent done when done.isSuccess() -> admit(handler);
                case SslHandshakeCompletionEvent done -> failed(done.cause());
                case SslCloseCompletionEvent done
                when done.isSuccess() ->
                    // Later, because the last bytes of this read may still be on their way.
                    context.executor()
                            .execute(() -> context.fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE));
                default -> context.fireUserEventTriggered(event);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (cause.getCause() instanceof SSLException damage) {
                connection.refuse(Refusal.BAD_FRAME, "its TLS stream is damaged (" + Reasons.of(damage) + ")");
            } else {
                context.fireExceptionCaught(cause);
            }
        }
    }

    private void admit(SslHandler handler) {
        if (!tls.wantsClientCertificate()) {
            connection.securedAs(null);
            return;
        }
        try {
            X509Certificate client =
                    (X509Certificate) handler.engine().getSession().getPeerCertificates()[0];
            List<String> names = ClientNames.in(client);
            connection.securedAs(requireNonNullElse(tls.clientNames().firstAccepted(names), names.getFirst()));
        } catch (CertificateException | SSLPeerUnverifiedException e) {
            failed(e);
        }
    }

    private void failed(Throwable cause) {
        if (cause instanceof ClosedChannelException) {
            connection.close();
        } else {
            connection.refuse(Refusal.TLS_HANDSHAKE, "the TLS handshake failed: " + explain(cause));
        }
    }

    private static String explain(Throwable failure) {
        boolean aboutCertificate = false;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateExpiredException || cause instanceof CertificateNotYetValidException) {
                return "its certificate has expired or is not yet valid (%s). Renew it".formatted(Reasons.of(cause));
            }
            if (cause instanceof ClientTrust.Refused) {
                return Reasons.of(cause);
            }
            aboutCertificate |= cause instanceof CertificateException;
        }
        String reason = Reasons.of(failure).replaceFirst(".*OPENSSL_internal:", "");
        if (aboutCertificate) {
            return "its certificate is not a client certificate signed by client_ca (%s)".formatted(reason);
        }
        if (reason.contains("PEER_DID_NOT_RETURN_A_CERTIFICATE")) {
            return "it sent no certificate. Give it one that client_ca has signed, or that client_fingerprints lists";
        }
        if (reason.contains("UNSUPPORTED_PROTOCOL")) {
            return "it offers only TLS older than 1.2. Update it, or put a relay in front";
        }
        if (reason.contains("ALERT") && (reason.contains("CERTIFICATE") || reason.contains("UNKNOWN_CA"))) {
            return "it does not trust this input's certificate (%s). Give it the issuing CA".formatted(reason);
        }
        return reason;
    }
}
