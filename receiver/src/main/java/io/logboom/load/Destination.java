package io.logboom.load;

import io.logboom.config.PemFile;
import io.logboom.config.SocketAddresses;
import io.logboom.log.OperatorException;
import io.logboom.log.Reasons;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** The receiver under load, and how to connect to it. Immutable. */
public final class Destination {
    private static final List<String> SCHEMES = List.of("tcp", "tls", "udp", "relp", "relp+tls");
    static final int PATIENCE_MILLIS = 10_000;

    /** PEM files. Without {@code ca}, the run time's own authorities are trusted. */
    public record Tls(
            @Nullable Path ca,
            @Nullable Path cert,
            @Nullable Path key,
            boolean insecure) {}

    private final String scheme;
    private final InetSocketAddress address;
    private final @Nullable SSLSocketFactory tls;
    private final boolean checksName;

    public Destination(String url, Tls files) throws OperatorException {
        String[] parts = url.split("://", 2);
        scheme = parts[0].toLowerCase(Locale.ROOT);
        if (parts.length < 2 || !SCHEMES.contains(scheme)) {
            throw OperatorException.usage("\"%s\" is not a URL such as tcp://127.0.0.1:5514. Its scheme is one of: %s"
                    .formatted(url, String.join(", ", SCHEMES)));
        }
        try {
            address = SocketAddresses.resolve(SocketAddresses.parse(parts[1]));
        } catch (IllegalArgumentException e) {
            throw OperatorException.usage("\"%s\" needs a host and a port, as in %s://127.0.0.1:5514 or %s://[::1]:5514"
                    .formatted(url, scheme, scheme));
        } catch (UnknownHostException e) {
            throw new OperatorException("cannot find the host of " + url, e, "Check its name");
        }
        if (!scheme.endsWith("tls") && !files.equals(new Tls(null, null, null, false))) {
            throw OperatorException.usage("--ca, --cert, --key and --insecure need a tls:// or relp+tls:// URL");
        }
        tls = scheme.endsWith("tls") ? sockets(files) : null;
        checksName = !files.insecure;
    }

    private static SSLSocketFactory sockets(Tls files) throws OperatorException {
        if ((files.cert == null) != (files.key == null)) {
            throw OperatorException.usage("--cert and --key go together. Give both");
        }
        try {
            SslContextBuilder builder = SslContextBuilder.forClient().sslProvider(SslProvider.JDK);
            if (files.insecure) {
                builder.trustManager(InsecureTrustManagerFactory.INSTANCE);
            } else if (files.ca != null) {
                builder.trustManager(PemFile.at(files.ca).certificates());
            }
            if (files.cert != null && files.key != null) {
                List<X509Certificate> chain = PemFile.at(files.cert).certificates();
                builder.keyManager(PemFile.at(files.key).keyOf(chain.getFirst()), chain);
            }
            return ((JdkSslContext) builder.build()).context().getSocketFactory();
        } catch (SSLException | IllegalArgumentException e) {
            throw OperatorException.usage(Reasons.of(e));
        }
    }

    public boolean takesDatagrams() {
        return scheme.equals("udp");
    }

    boolean isEncrypted() {
        return tls != null;
    }

    boolean acknowledges() {
        return scheme.startsWith("relp");
    }

    Link connect(Tally tally) throws IOException {
        if (takesDatagrams()) {
            return new DatagramLink(address, tally);
        }
        return acknowledges() ? new RelpLink(socket(), tally) : new StreamLink(socket(), tally);
    }

    private Socket socket() throws IOException {
        Socket plain = new Socket();
        plain.setTcpNoDelay(true);
        plain.connect(address, PATIENCE_MILLIS);
        // For the greetings. A link lifts it once they are over.
        plain.setSoTimeout(PATIENCE_MILLIS);
        if (tls == null) {
            return plain;
        }
        SSLSocket secure = (SSLSocket) tls.createSocket(plain, address.getHostString(), address.getPort(), true);
        if (checksName) {
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
        }
        secure.startHandshake();
        return secure;
    }

    @Override
    public String toString() {
        return scheme + "://" + NetUtil.toSocketAddressString(address);
    }
}
