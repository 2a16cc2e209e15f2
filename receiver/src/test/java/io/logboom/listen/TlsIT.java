package io.logboom.listen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Certificates;
import io.logboom.testbed.Certificates.Issued;
import io.logboom.testbed.Child;
import io.logboom.testbed.Json;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsIT {
    @TempDir
    Path folder;

    private Certificates authority;

    @BeforeEach
    void makeAuthority() throws IOException {
        assumeTrue(Programs.canUse("openssl"));
        authority = Certificates.authority(folder, "ca");
    }

    private static String input(String name, String tls) {
        return "%s: {listen: 'tls://127.0.0.1:0', tls: {%s}}\n".formatted(name, tls);
    }

    private Child send(int port, String message, String options) throws IOException {
        String command =
                "openssl s_client -quiet -no_ign_eof -nocommands -verify_return_error -CAfile ca.pem -connect 127.0.0.1:"
                        + port + " " + options;
        return Child.run(
                folder,
                (message.length() + " " + message).getBytes(UTF_8),
                List.of(command.strip().split(" ")));
    }

    private static String as(Issued client) {
        return "-cert " + client.cert().getFileName() + " -key " + client.key().getFileName();
    }

    @Test
    void servesEveryKindOfPemFileInBothVersions() throws IOException {
        Issued rsa = authority.server("rsa", Certificates.RSA);
        Issued ec = authority.server("ec", Certificates.EC);
        authority.openssl("rsa -traditional -in rsa.key -out pkcs1.key");
        authority.openssl("ec -in ec.key -out sec1.key");
        String both = "\uFEFF" + Files.readString(ec.key()) + "a remark\n" + Files.readString(ec.cert());
        Files.writeString(folder.resolve("both.pem"), both.replace("\n", "\r\n"));
        Map<String, String> kinds = Map.of(
                "rsa",
                rsa.settings(),
                "ec",
                ec.settings(),
                "pkcs1",
                "cert: rsa.pem, key: pkcs1.key",
                "sec1",
                "cert: ec.pem, key: sec1.key",
                "both",
                "cert: both.pem, key: both.pem",
                "chain",
                authority.intermediate("middle").server("leaf", Certificates.EC).settings());
        String inputs = kinds.keySet().stream()
                .map(kind -> input(kind, kinds.get(kind)))
                .collect(Collectors.joining());
        try (Logboom logboom = Logboom.start(folder, Wire.config(inputs))) {
            List<String> sent = new ArrayList<>();
            for (String kind : kinds.keySet()) {
                for (String version : List.of("-tls1_2", "-tls1_3")) {
                    sent.add(kind + version);
                    Child client = send(logboom.port(kind), "<14>" + sent.getLast(), version);
                    assertThat(client.exitCode()).as(client.log()).isZero();
                }
            }
            assertThat(Json.field(logboom.awaitLines("all.log", sent.size()), "message"))
                    .containsExactlyInAnyOrderElementsOf(sent);
            assertThat(logboom.log()).doesNotContain("WARN");

            assertThat(send(logboom.port("rsa"), "<14>old", "-tls1_1 -cipher DEFAULT@SECLEVEL=0")
                            .log())
                    .contains("alert protocol version");
            logboom.awaitLog("only TLS older than 1.2");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-tls1_2", "-tls1_3"})
    void onlyClientsWithTheRightCertificateGetARecordIn(String version) throws IOException {
        String tls = authority.server("server", Certificates.EC).settings()
                + ", client_ca: ca.pem, client_names: ['*.example.com']";
        Map<String, String> refused = Map.of(
                "",
                "it sent no certificate",
                as(Certificates.authority(folder, "other").client("stranger.example.com")),
                "signed by client_ca",
                as(authority.expired("old.example.com")),
                "has expired",
                as(authority.client("posing.example.com", "web.example.org")),
                "for web.example.org, which is not in client_names",
                as(authority.client("a.b.example.com")),
                "for a.b.example.com, which is not in client_names");
        try (Logboom logboom = Logboom.start(folder, Wire.config(input("in", tls)))) {
            for (Map.Entry<String, String> client : refused.entrySet()) {
                send(logboom.port("in"), "<14>refused", version + " " + client.getKey());
                logboom.awaitLog(client.getValue());
            }
            send(logboom.port("in"), "<14>one", version + " " + as(authority.client("web-1.example.com")));
            send(
                    logboom.port("in"),
                    "<14>two",
                    version + " " + as(authority.client("any", "x.example.org", "Web-2.Example.com")));
            Issued below = authority.intermediate("middle").client("web-3.example.com");
            send(logboom.port("in"), "<14>three", version + " " + as(below) + " -cert_chain middle.pem");
            assertThat(Wire.turnedAway(logboom, "tls_handshake")).isEqualTo(refused.size());
            assertThat(logboom.stop()).isZero();
            assertThat(Wire.fields(logboom.lines("all.log"), "peer", "message"))
                    .containsExactlyInAnyOrder(
                            "web-1.example.com one", "Web-2.Example.com two", "web-3.example.com three");
        }
    }

    @Test
    void hasWhatRfc5425Demands() throws IOException {
        authority.openssl(
                "req -x509 -nodes " + Certificates.EC + " -subj /CN=pinned -keyout pinned.key -out pinned.pem");
        Files.writeString(
                folder.resolve("trusted.pem"),
                Files.readString(authority.root()) + Files.readString(folder.resolve("pinned.pem")));
        String tls = authority.server("server", Certificates.RSA).settings()
                + ", client_ca: trusted.pem, client_names: [web-1.example.com, pinned]";
        try (Logboom logboom = Logboom.start(folder, Wire.config(input("in", tls)))) {
            String wildcard = as(authority.client("wild", "*.example.com"));
            send(logboom.port("in"), "<14>old suite", wildcard + " -tls1_2 -cipher AES128-SHA");
            send(logboom.port("in"), "<14>new suite", wildcard + " -tls1_2 -cipher ECDHE-RSA-AES128-GCM-SHA256");
            send(logboom.port("in"), "<14>self-signed", "-cert pinned.pem -key pinned.key");
            send(logboom.port("in"), "<14>too wide", as(authority.client("wider", "*.com")));
            assertThat(logboom.stop()).isZero();
            assertThat(Wire.fields(logboom.lines("all.log"), "peer", "message"))
                    .containsExactlyInAnyOrder(
                            "*.example.com old suite", "*.example.com new suite", "pinned self-signed");
        }
    }

    @Test
    void takesClientsByFingerprintAndSendsTheOthersAnAlert() throws IOException {
        Issued server = authority.server("server", Certificates.EC);
        Certificates other = Certificates.authority(folder, "other");
        Issued first = other.client("first");
        Issued second = other.client("second");
        Issued unlisted = other.client("unlisted");
        String pins = ", client_fingerprints: ['SHA1:%s', 'sha-256:%s']"
                .formatted(
                        fingerprint(first, "-sha1"),
                        fingerprint(second, "-sha256").toLowerCase(Locale.ROOT));
        String inputs = input("pins", server.settings() + pins)
                + input("both", server.settings() + pins + ", client_ca: ca.pem, client_names: [büro.example.com]");
        try (Logboom logboom = Logboom.start(folder, Wire.config(inputs))) {
            assertThat(logboom.log()).contains("sha-1:" + fingerprint(server, "-sha1"));
            send(logboom.port("pins"), "<14>one", as(first));
            send(logboom.port("both"), "<14>two", as(second));
            send(logboom.port("both"), "<14>three", as(authority.client("xn--bro-hoa.example.com")));
            assertThat(send(logboom.port("pins"), "<14>refused", "-tls1_2 " + as(unlisted))
                            .log())
                    .contains("alert");
            logboom.awaitLog("sha-256:" + fingerprint(unlisted, "-sha256") + ", is not in client_fingerprints");
            assertThat(send(logboom.port("both"), "<14>refused", "-tls1_2 " + as(authority.client("misnamed")))
                            .log())
                    .contains("alert");
            send(logboom.port("pins"), "<14>refused", "");
            assertThat(logboom.stop()).isZero();
            assertThat(Wire.fields(logboom.lines("all.log"), "peer", "message"))
                    .containsExactlyInAnyOrder("first one", "second two", "xn--bro-hoa.example.com three");
        }
    }

    private String fingerprint(Issued issued, String hash) throws IOException {
        String line = Child.run(
                        folder,
                        "openssl",
                        "x509",
                        "-noout",
                        "-fingerprint",
                        hash,
                        "-in",
                        issued.cert().toString())
                .out();
        return line.substring(line.indexOf('=') + 1).strip();
    }

    @Test
    void aReloadServesTheRenewedCertificateAndKeepsConnections() throws IOException {
        Issued served = authority.server("first", Certificates.EC);
        try (Logboom logboom = Logboom.start(folder, Wire.config(input("in", served.settings())));
                SSLSocket early = connect(logboom)) {
            Wire.write(early, "<14>begun before ");
            Issued renewed = authority.server("second", Certificates.EC);
            Files.write(served.cert(), Files.readAllBytes(renewed.cert()));
            Files.write(served.key(), Files.readAllBytes(renewed.key()));
            assertThat(logboom.ask("reload").exitCode()).isZero();
            try (SSLSocket late = connect(logboom)) {
                assertThat(late.getSession().getPeerPrincipal().getName()).isEqualTo("CN=second");
            }
            Wire.write(early, "and ended after\n<14>open at the stop");
            assertThat(logboom.stop()).isZero();
            assertThat(Json.field(logboom.lines("all.log"), "message"))
                    .containsExactly("begun before and ended after", "open at the stop");
        }
    }

    private SSLSocket connect(Logboom logboom) throws IOException {
        return (SSLSocket)
                authority.clientContext(null).getSocketFactory().createSocket("127.0.0.1", logboom.port("in"));
    }
}
