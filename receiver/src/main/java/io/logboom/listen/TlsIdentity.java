package io.logboom.listen;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;

/**
 * The contents of an input's {@code tls} files.
 *
 * @param chain its own certificate first
 * @param clientFingerprints of certificates that need neither an authority nor a name
 */
public record TlsIdentity(
        List<X509Certificate> chain,
        PrivateKey key,
        List<X509Certificate> clientAuthorities,
        ClientNames clientNames,
        List<Fingerprint> clientFingerprints) {
    boolean wantsClientCertificate() {
        return !clientAuthorities.isEmpty() || !clientFingerprints.isEmpty();
    }

    public String fingerprints() {
        return Fingerprint.of(chain.getFirst(), "sha-256") + " and " + Fingerprint.of(chain.getFirst(), "sha-1");
    }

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
