package io.logboom.listen;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;

/**
 * The contents of an input's {@code tls} files.
 *
 * @param chain its own certificate first
 * @param clientAuthorities empty where clients need no certificate
 */
public record TlsIdentity(
        List<X509Certificate> chain, PrivateKey key, List<X509Certificate> clientAuthorities, ClientNames clientNames) {
    /** Throws an IllegalArgumentException with the reason if the TLS library would not serve with this. */
    public void tryOut() {
        new TlsContext(this).release();
    }

    /** Leaves the key out. */
    @Override
    public String toString() {
        return chain.getFirst().getSubjectX500Principal().getName();
    }
}
