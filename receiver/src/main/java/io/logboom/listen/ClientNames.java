package io.logboom.listen;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.IDN;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that client certificates may have; any, if there is none. A leading {@code *.} stands for one label, here
 * and, as RFC 5425 demands, in a certificate.
 */
public record ClientNames(List<String> accepted) {
    private static final int DNS_NAME = 2;
    private static final int IP_ADDRESS = 7;
    /** In a name as RFC 2253 writes it. Other attributes are consumed whole, so that none can pose as a CN. */
    private static final Pattern ATTRIBUTE = Pattern.compile("([^=]*+)=((?:[^,+\\\\]++|\\\\.)*+)[,+]?");

    /** Returns the name, and its form in DNS where that differs. Refuses with an IllegalArgumentException. */
    public static List<String> parse(String name) {
        String text = name.strip();
        if (text.isEmpty() || text.indexOf('*', text.startsWith("*.") ? 1 : 0) >= 0) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a name. Use one such as web-1.example.com or \"*.example.com\"".formatted(name));
        }
        return US_ASCII.newEncoder().canEncode(text) ? List.of(text) : List.of(text, IDN.toASCII(text));
    }

    /** As RFC 5425 has it: the DNS names, or failing those the common name; then the IP addresses. Never empty. */
    static List<String> in(X509Certificate certificate) throws CertificateParsingException {
        List<String> names = alternativeNames(certificate, DNS_NAME);
        String subject = certificate.getSubjectX500Principal().getName();
        if (names.isEmpty()) {
            ATTRIBUTE
                    .matcher(subject)
                    .results()
                    .filter(attribute -> attribute.group(1).equals("CN"))
                    .findFirst()
                    .ifPresent(attribute -> names.add(attribute.group(2).replaceAll("\\\\(.)", "$1")));
        }
        names.addAll(alternativeNames(certificate, IP_ADDRESS));
        return names.isEmpty() ? List.of(subject) : names;
    }

    private static List<String> alternativeNames(X509Certificate certificate, int type)
            throws CertificateParsingException {
        List<String> names = new ArrayList<>();
        Collection<List<?>> entries = certificate.getSubjectAlternativeNames();
        if (entries != null) {
            for (List<?> entry : entries) {
                if (entry.get(0).equals(type)) {
                    names.add(entry.get(1).toString());
                }
            }
        }
        return names;
    }

    @Nullable
    String firstAccepted(List<String> names) {
        return names.stream()
                .filter(name -> accepted.isEmpty()
                        || accepted.stream().anyMatch(own -> matches(own, name) || matches(name, own)))
                .findFirst()
                .orElse(null);
    }

    private static boolean matches(String pattern, String name) {
        int dot = name.indexOf('.');
        return pattern.equalsIgnoreCase(name) || (dot > 0 && pattern.equalsIgnoreCase("*" + name.substring(dot)));
    }
}
