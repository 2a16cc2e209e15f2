package io.logboom.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.logboom.log.Reasons;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Certificates and keys as openssl and certbot write them. Refuses with an IllegalArgumentException. */
public final class PemFile {
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \\1-----", Pattern.DOTALL);
    private static final Map<String, String> SIGNATURES = Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");
    private static final byte[] DER_ZERO = {2, 1, 0};
    private static final int DER_OCTET_STRING = 0x04;
    private static final int DER_SEQUENCE = 0x30;

    private final Path path;
    private final List<MatchResult> blocks;

    private PemFile(Path path, List<MatchResult> blocks) {
        this.path = path;
        this.blocks = blocks;
    }

    public static PemFile at(Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            String text = new String(in.readNBytes(MAX_BYTES), ISO_8859_1);
            return new PemFile(path, BLOCK.matcher(text).results().toList());
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "cannot read %s: %s. Name a PEM file that logboom's user may read".formatted(path, Reasons.of(e)),
                    e);
        }
    }

    /** At least one, in the file's order. */
    public List<X509Certificate> certificates() {
        List<X509Certificate> certificates = new ArrayList<>();
        for (MatchResult block : blocks) {
            if (block.group(1).endsWith("CERTIFICATE")) {
                try {
                    certificates.add((X509Certificate) CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(bytesOf(block))));
                } catch (CertificateException | IllegalArgumentException e) {
                    throw new IllegalArgumentException(path + " holds a damaged certificate. Copy the file again", e);
                }
            }
        }
        if (certificates.isEmpty()) {
            throw new IllegalArgumentException(path + " holds no certificate between BEGIN and END CERTIFICATE lines."
                    + " If it is DER or PKCS#12, convert it to PEM with openssl");
        }
        return List.copyOf(certificates);
    }

    /** The file's private key, which must be the one of that certificate. */
    public PrivateKey keyOf(X509Certificate certificate) {
        PublicKey known = certificate.getPublicKey();
        String signature = SIGNATURES.get(known.getAlgorithm());
        if (signature == null) {
            throw new IllegalArgumentException(
                    "the certificate has an %s key. Use one with an RSA or EC key".formatted(known.getAlgorithm()));
        }
        MatchResult block = keyBlock();
        try {
            byte[] pkcs8 = block.group(1).equals("PRIVATE KEY") ? bytesOf(block) : asPkcs8(bytesOf(block), known);
            PrivateKey key =
                    KeyFactory.getInstance(known.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            Signature signer = Signature.getInstance(signature);
            signer.initSign(key);
            byte[] signed = signer.sign();
            signer.initVerify(known);
            if (signer.verify(signed)) {
                return key;
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            // A key of another kind or size fails sooner, but for the same reason.
        }
        throw new IllegalArgumentException(
                "the key in %s does not match the certificate \"%s\". Use the key that it was made for, and put the"
                                .formatted(
                                        path,
                                        certificate.getSubjectX500Principal().getName())
                        + " input's own certificate first in its file");
    }

    private MatchResult keyBlock() {
        MatchResult block = blocks.stream()
                .filter(candidate -> candidate.group(1).endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        path + " holds no private key between BEGIN and END lines. Name the key's PEM file"));
        if (block.group(1).startsWith("ENCRYPTED") || block.group(2).contains("Proc-Type:")) {
            throw new IllegalArgumentException(
                    "the key in %s is encrypted. Take its password off with: openssl pkey -in OLD -out NEW"
                            .formatted(path));
        }
        return block;
    }

    private static byte[] bytesOf(MatchResult block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    /** The JDK reads only PKCS#8, which is an "RSA" or "EC PRIVATE KEY" behind its public key's algorithm. */
    private static byte[] asPkcs8(byte[] bareKey, PublicKey known) {
        byte[] info = known.getEncoded();
        int algorithm = info[1] < 0 ? 2 + (info[1] & 0x7F) : 2;
        int algorithmEnd = algorithm + 2 + info[algorithm + 1];
        return der(
                DER_SEQUENCE,
                DER_ZERO,
                Arrays.copyOfRange(info, algorithm, algorithmEnd),
                der(DER_OCTET_STRING, bareKey));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xFF) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7F) {
            out.write(0x81);
        }
        out.write(length);
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
