package io.logboom.listen;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Decides within the handshake which clients may send, so that the others get an alert. Thread-safe. */
final class ClientTrust extends X509ExtendedTrustManager {
    /** Its message is for the operator. */
    static final class Refused extends CertificateException {
        private static final long serialVersionUID = 1;

        Refused(String message) {
            super(message);
        }
    }

    private final TlsIdentity identity;
    private final @Nullable X509ExtendedTrustManager authorities;

    ClientTrust(TlsIdentity identity) {
        this.identity = identity;
        this.authorities = identity.clientAuthorities().isEmpty() ? null : trusting(identity.clientAuthorities());
    }

    private static X509ExtendedTrustManager trusting(List<X509Certificate> certificates) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (X509Certificate certificate : certificates) {
                store.setCertificateEntry(String.valueOf(store.size()), certificate);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(store);
            return (X509ExtendedTrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String keyType, SSLEngine engine)
            throws CertificateException {
        X509Certificate client = chain[0];
        // The authorities' check skips this for a certificate that is itself among them.
        client.checkValidity();
        if (identity.clientFingerprints().stream().anyMatch(listed -> listed.matches(client))) {
            return;
        }
        if (authorities == null) {
            throw new Refused("its certificate, %s, is not in client_fingerprints. Add it, if this sender is yours"
                    .formatted(Fingerprint.of(client, "sha-256")));
        }
        authorities.checkClientTrusted(chain, keyType, engine);
        List<String> names = ClientNames.in(client);
        if (identity.clientNames().firstAccepted(names) == null) {
            throw new Refused("its certificate is for %s, which is not in client_names. Add it, if this sender is yours"
                    .formatted(String.join(", ", names)));
        }
    }

    /** A client that is told of authorities may keep back a pinned certificate that none of them has signed. */
    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return authorities == null || !identity.clientFingerprints().isEmpty()
                ? new X509Certificate[0]
                : authorities.getAcceptedIssuers();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String keyType) throws CertificateException {
        throw notOurs();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String keyType, Socket socket) throws CertificateException {
        throw notOurs();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String keyType) throws CertificateException {
        throw notOurs();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String keyType, Socket socket) throws CertificateException {
        throw notOurs();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String keyType, SSLEngine engine)
            throws CertificateException {
        throw notOurs();
    }

    private static CertificateException notOurs() {
        return new CertificateException("only an engine's clients are checked");
    }
}
