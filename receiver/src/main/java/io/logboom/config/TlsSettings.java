package io.logboom.config;

import io.logboom.listen.ClientNames;
import io.logboom.listen.Fingerprint;
import io.logboom.listen.TlsIdentity;
import io.logboom.log.Reasons;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an input's {@code tls}, and the files that it names. */
final class TlsSettings {
    private static final Duration EXPIRY_NOTICE = Duration.ofDays(14);

    private TlsSettings() {}

    /** Null if it has a problem. */
    static @Nullable TlsIdentity read(Setting tls) {
        Setting cert = tls.get("cert");
        Setting key = tls.get("key");
        List<X509Certificate> chain = cert.required(
                "cert: server.pem", path -> PemFile.at(cert.resolve(path)).certificates());
        PemFile keyFile = key.required("key: server.key", path -> PemFile.at(key.resolve(path)));
        List<X509Certificate> authorities = authorities(tls.get("client_ca"));
        ClientNames names = clientNames(tls);
        List<Fingerprint> fingerprints = fingerprints(tls.get("client_fingerprints"));
        if (chain == null || keyFile == null) {
            return null;
        }
        checkDates(cert, chain);
        PrivateKey privateKey = key.optional(_ -> keyFile.keyOf(chain.getFirst()));
        if (privateKey == null) {
            return null;
        }
        TlsIdentity identity = new TlsIdentity(chain, privateKey, authorities, names, fingerprints);
        try {
            identity.tryOut();
        } catch (IllegalArgumentException e) {
            cert.problem("cannot be served: %s. It must hold the input's certificate, then each one's issuer"
                    .formatted(Reasons.of(e)));
        }
        return identity;
    }

    private static List<X509Certificate> authorities(Setting clientCa) {
        List<X509Certificate> authorities = clientCa.value(
                List.of(), path -> PemFile.at(clientCa.resolve(path)).certificates());
        noteExpired(clientCa, authorities);
        return authorities;
    }

    private static ClientNames clientNames(Setting tls) {
        Setting names = tls.get("client_names");
        if (names.isPresent() && !tls.get("client_ca").isPresent()) {
            names.problem("needs client_ca, since anyone can make a certificate with any name. Add client_ca: ca.pem");
        } else if (names.isPresent() && names.items().isEmpty()) {
            names.problem("needs at least one name. Add one, or remove the key to take all that client_ca has signed");
        }
        return new ClientNames(names.items().stream()
                .flatMap(name -> name.value(List.<String>of(), ClientNames::parse).stream())
                .toList());
    }

    private static List<Fingerprint> fingerprints(Setting listed) {
        if (listed.isPresent() && listed.items().isEmpty()) {
            listed.problem("needs at least one fingerprint. Add one, or remove the key");
        }
        return listed.items().stream()
                .map(item -> item.optional(Fingerprint::parse))
                .flatMap(Stream::ofNullable)
                .toList();
    }

    private static void checkDates(Setting cert, List<X509Certificate> chain) {
        X509Certificate own = chain.getFirst();
        Instant now = Instant.now();
        Instant begins = own.getNotBefore().toInstant();
        if (endOf(own).isBefore(now)) {
            cert.problem(expired(own));
        } else if (begins.isAfter(now)) {
            cert.problem("%s is not valid until %s. Check this machine's clock".formatted(nameOf(own), begins));
        } else if (endOf(own).isBefore(now.plus(EXPIRY_NOTICE))) {
            cert.note("%s is valid only until %s. Renew it, and reload".formatted(nameOf(own), endOf(own)));
        }
        noteExpired(cert, chain.subList(1, chain.size()));
    }

    /** Bundles often carry an old certificate that nothing needs any more. */
    private static void noteExpired(Setting setting, List<X509Certificate> certificates) {
        certificates.stream()
                .filter(certificate -> endOf(certificate).isBefore(Instant.now()))
                .forEach(certificate -> setting.note(expired(certificate)));
    }

    private static String expired(X509Certificate certificate) {
        return "%s expired on %s. Renew it".formatted(nameOf(certificate), endOf(certificate));
    }

    private static Instant endOf(X509Certificate certificate) {
        return certificate.getNotAfter().toInstant();
    }

    private static String nameOf(X509Certificate certificate) {
        return "the certificate \"" + certificate.getSubjectX500Principal().getName() + "\"";
    }
}
