package io.logboom.listen;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A hash of a certificate, written as RFC 5425 does: {@code sha-256:E1:2D:...}. */
public record Fingerprint(String algorithm, String hex) {
    private static final HexFormat HEX = HexFormat.ofDelimiter(":").withUpperCase();
    /** rsyslog writes {@code SHA1:}, and openssl {@code sha256 Fingerprint=}. */
    private static final Pattern WRITTEN =
            Pattern.compile("SHA-?(1|256)(?::| FINGERPRINT=)((?:\\p{XDigit}{2}:)+\\p{XDigit}{2})");

    /** Refuses with an IllegalArgumentException. */
    public static Fingerprint parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!parts.matches()
                || HEX.parseHex(parts.group(2)).length != (parts.group(1).equals("1") ? 20 : 32)) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a fingerprint. Write sha-256: and 32 pairs of hex digits, or sha-1: and 20, with colons between them"
                            .formatted(text));
        }
        return new Fingerprint("sha-" + parts.group(1), parts.group(2));
    }

    static Fingerprint of(X509Certificate certificate, String algorithm) {
        try {
            byte[] hash = MessageDigest.getInstance(algorithm).digest(certificate.getEncoded());
            return new Fingerprint(algorithm, HEX.formatHex(hash));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean matches(X509Certificate certificate) {
        return equals(of(certificate, algorithm));
    }

    @Override
    public String toString() {
        return algorithm + ":" + hex;
    }
}
