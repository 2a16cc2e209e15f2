package io.logboom.testbed;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** A certificate authority, run by openssl. What it issues lies in its folder as NAME.pem and NAME.key. */
public final class Certificates {
    /** {@code cert} holds the certificate, then any intermediate authorities, as certbot's fullchain.pem does. */
    public record Issued(Path cert, Path key) {
        /** As entries of an input's {@code tls} mapping. */
        public String settings() {
            return "cert: '%s', key: '%s'".formatted(cert, key);
        }
    }

    public static final String EC = "-newkey ec -pkeyopt ec_paramgen_curve:P-256";
    public static final String RSA = "-newkey rsa:2048";

    private static final String FOR_A_YEAR = "-days 365";
    private static final String IN_2020 = "-startdate 20200101000000Z -enddate 20210101000000Z";
    private static final String PASSWORD = "unused";
    private static final String SIGNING = """
            [ca]
            default_ca = own
            [own]
            database = issued/index
            new_certs_dir = issued
            rand_serial = yes
            unique_subject = no
            default_md = sha256
            copy_extensions = copy
            policy = names
            [names]
            commonName = supplied
            """;

    private final Path folder;
    private final String name;
    private final Path root;
    private final String intermediates;

    private Certificates(Path folder, String name, Path root, String intermediates) {
        this.folder = folder;
        this.name = name;
        this.root = root;
        this.intermediates = intermediates;
    }

    /** Makes a root authority. Several may share a folder. Names hold no spaces. */
    public static Certificates authority(Path folder, String name) throws IOException {
        Files.createDirectories(folder.resolve("issued"));
        Files.writeString(folder.resolve("issued/index"), "");
        Files.writeString(folder.resolve("signing.cnf"), SIGNING);
        Certificates made = new Certificates(folder, name, folder.resolve(name + ".pem"), "");
        made.openssl("req -x509 -nodes %2$s %3$s -subj /CN=%1$s -keyout %1$s.key -out %1$s.pem"
                .formatted(name, EC, FOR_A_YEAR));
        return made;
    }

    /** The root's certificate, for the other side to trust. */
    public Path root() {
        return root;
    }

    public Certificates intermediate(String own) throws IOException {
        Issued issued = sign(own, EC + " -addext basicConstraints=critical,CA:true", FOR_A_YEAR);
        return new Certificates(folder, own, root, Files.readString(issued.cert));
    }

    /** For localhost and 127.0.0.1. {@code keyKind} is {@link #EC} or {@link #RSA}. */
    public Issued server(String own, String keyKind) throws IOException {
        return sign(own, keyKind + " -addext subjectAltName=DNS:localhost,IP:127.0.0.1", FOR_A_YEAR);
    }

    /** With that common name, and those DNS names if there are any. */
    public Issued client(String own, String... dnsNames) throws IOException {
        String names = dnsNames.length == 0 ? "" : " -addext subjectAltName=DNS:" + String.join(",DNS:", dnsNames);
        return sign(own, EC + names, FOR_A_YEAR);
    }

    public Issued expired(String own) throws IOException {
        return sign(own, EC, IN_2020);
    }

    private Issued sign(String own, String request, String validity) throws IOException {
        openssl("req -new -nodes %2$s -subj /CN=%1$s -keyout %1$s.key -out %1$s.csr".formatted(own, request));
        openssl("ca -batch -notext -config signing.cnf -cert %2$s.pem -keyfile %2$s.key %3$s -in %1$s.csr -out %1$s.pem"
                .formatted(own, name, validity));
        Path cert = folder.resolve(own + ".pem");
        Files.writeString(cert, Files.readString(cert) + intermediates);
        return new Issued(cert, folder.resolve(own + ".key"));
    }

    /** For a Java client that trusts the root, and shows a certificate if it is given one. */
    public SSLContext clientContext(@Nullable Issued own) throws IOException {
        try (InputStream pem = Files.newInputStream(root)) {
            KeyStore trusted = KeyStore.getInstance("PKCS12");
            trusted.load(null, null);
            trusted.setCertificateEntry(
                    "root", CertificateFactory.getInstance("X.509").generateCertificate(pem));
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(own == null ? null : keysOf(own), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private KeyManager[] keysOf(Issued own) throws IOException, GeneralSecurityException {
        openssl("pkcs12 -export -in %s -inkey %s -passout pass:%s -out client.p12"
                .formatted(own.cert.getFileName(), own.key.getFileName(), PASSWORD));
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(
                KeyStore.getInstance(folder.resolve("client.p12").toFile(), PASSWORD.toCharArray()),
                PASSWORD.toCharArray());
        return keys.getKeyManagers();
    }

    /** Runs openssl in the folder. The arguments are split at spaces. */
    public void openssl(String arguments) throws IOException {
        List<String> command = Stream.concat(Stream.of(Programs.path("openssl")), Stream.of(arguments.split(" ")))
                .toList();
        Child openssl = Child.run(folder, new byte[0], command);
        if (openssl.exitCode() != 0) {
            throw new IOException("openssl " + arguments + " failed: " + openssl.log());
        }
    }
}
