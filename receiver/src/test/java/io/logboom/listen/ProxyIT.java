package io.logboom.listen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.logboom.testbed.Certificates;
import io.logboom.testbed.Logboom;
import io.logboom.testbed.Programs;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProxyIT {
    private static final String BALANCER = "127.0.0.2";
    private static final String LISTED = "proxy_protocol: {from: [127.0.0.2]}";
    private static final String V1 = "PROXY TCP4 192.0.2.7 192.0.2.1 4000 514\r\n";
    private static final String V2_IPV4 = v2("2111000c c0000208 c0000201 0fa0 0202");

    @TempDir
    Path folder;

    private static String v2(String hex) {
        return "\r\n\r\n\0\r\nQUIT\n" + new String(HexFormat.of().parseHex(hex.replace(" ", "")), ISO_8859_1);
    }

    private Logboom start(String settings) throws IOException {
        return Logboom.start(
                folder, Wire.config("in: {listen: 'tcp://127.0.0.1:0', %s, %s}".formatted(LISTED, settings)));
    }

    @Test
    void everyKindOfHeaderNamesTheSourceHoweverItIsCut() throws IOException {
        String ipv6 = "20010db8000000000000000000000007";
        Map<String, String> sources = Map.of(
                V1,
                "192.0.2.7",
                "PROXY TCP6 2001:db8::6 2001:db8::1 4000 514\r\n",
                "2001:db8::6",
                "PROXY TCP6 ::ffff:192.0.2.6 ::ffff:192.0.2.1 4000 514\r\n",
                "192.0.2.6",
                "PROXY UNKNOWN\r\n",
                BALANCER,
                V2_IPV4,
                "192.0.2.8",
                v2("21110012 c0000209 c0000201 0fa0 0202 ea0003010203"),
                "192.0.2.9",
                v2("21210024" + ipv6 + ipv6 + "0fa0 0202"),
                "2001:db8::7",
                v2("20000000"),
                BALANCER,
                v2("2011000c c0000208 c0000201 0fa0 0202"),
                BALANCER,
                v2("21000000"),
                BALANCER);
        try (Logboom logboom = start("")) {
            List<String> expected = new ArrayList<>();
            for (Map.Entry<String, String> header : sources.entrySet()) {
                String wire = header.getKey() + "<14>hello\n";
                Wire.deliver(BALANCER, logboom.port("in"), wire);
                try (Socket socket = Wire.connect(BALANCER, logboom.port("in"))) {
                    socket.setTcpNoDelay(true);
                    for (int at = 0; at < wire.length(); at++) {
                        Wire.write(socket, wire.substring(at, at + 1));
                    }
                }
                expected.addAll(Collections.nCopies(2, header.getValue() + " hello"));
            }
            Wire.deliver(BALANCER, logboom.port("in"), "");
            Wire.deliver(BALANCER, logboom.port("in"), v2("20000000"));
            assertThat(logboom.stop()).isZero();
            assertThat(logboom.log()).doesNotContain("WARN");
            assertThat(Wire.fields(logboom.lines("all.log"), "source", "message"))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    @Test
    void aHeaderIsBelievedOnlyFromAListedAddressAndAllowJudgesTheClient() throws IOException {
        try (Logboom logboom = start("allow: [192.0.2.7, 127.0.0.3]")) {
            int port = logboom.port("in");
            Wire.deliver(BALANCER, port, V1 + "<14>allowed\n");
            Wire.deliver(BALANCER, port, V2_IPV4 + "<14>not allowed\n");
            Wire.deliver(BALANCER, port, "<14>no header\n");
            Wire.deliver(BALANCER, port, "PROXY TCP4 nonsense\r\n<14>damaged header\n");
            Wire.deliver("127.0.0.4", port, V1 + "<14>stranger\n");
            Wire.deliver("127.0.0.3", port, V1 + "<14>unlisted\n");
            assertThat(logboom.stop()).isZero();
            assertThat(Wire.fields(logboom.lines("all.log"), "source", "message"))
                    .containsExactlyInAnyOrder("192.0.2.7 allowed", "127.0.0.3 " + V1.strip(), "127.0.0.3 unlisted");
            assertThat(logboom.log())
                    .contains(
                            "from 192.0.2.8: the address is not in allow",
                            "from 127.0.0.4: the address is not in allow",
                            "sent no PROXY header",
                            "PROXY header is damaged",
                            "Add the address to proxy_protocol.from");
        }
    }

    @Test
    void theHeaderComesBeforeTlsAndRelp() throws IOException {
        assumeTrue(Programs.canUse("openssl"));
        Certificates authority = Certificates.authority(folder, "ca");
        String input = "in: {listen: 'relp+tls://127.0.0.1:0', %s, tls: {%s}}"
                .formatted(LISTED, authority.server("server", Certificates.EC).settings());
        try (Logboom logboom = Logboom.start(folder, Wire.config(input));
                Socket plain = Wire.connect(BALANCER, logboom.port("in"))) {
            Wire.write(plain, V2_IPV4);
            try (RelpClient client = new RelpClient(
                    authority.clientContext(null).getSocketFactory().createSocket(plain, "localhost", 0, true))) {
                client.send(RelpClient.frames(List.of("<14>hello")));
                client.awaitAcknowledgements(2, 2);
            }
            assertThat(Wire.fields(logboom.lines("all.log"), "source", "message"))
                    .containsExactly("192.0.2.8 hello");
        }
    }
}
