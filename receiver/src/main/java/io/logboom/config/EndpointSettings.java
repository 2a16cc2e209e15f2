package io.logboom.config;

import io.logboom.listen.Endpoint;
import io.logboom.listen.Guards;
import io.logboom.listen.TlsIdentity;
import io.logboom.listen.Transport;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads where and how an input listens. */
final class EndpointSettings {
    private static final Map<String, Transport> TRANSPORTS =
            Stream.of(Transport.values()).collect(Collectors.toMap(Transport::scheme, transport -> transport));
    private static final int DEFAULT_MAX_CONNECTIONS = 20_000;

    private record Url(Transport transport, InetSocketAddress address) {}

    private EndpointSettings() {}

    static Endpoint read(Setting input, List<InputConfig> earlier) {
        Setting listen = input.get("listen");
        Url url = listen.required("listen: tcp://0.0.0.0:5514", EndpointSettings::parse);
        Guards guards = guards(input);
        Setting tls = input.get("tls");
        TlsIdentity identity = tls.isPresent() ? TlsSettings.read(tls) : null;
        if (url == null) {
            return new Endpoint(Transport.TCP, new InetSocketAddress(0), guards, null);
        }
        checkFit(input, url.transport);
        Endpoint endpoint = new Endpoint(url.transport, url.address, guards, identity);
        for (InputConfig other : earlier) {
            if (endpoint.overlaps(other.endpoint())) {
                listen.problem("the input \"%s\" listens there already. Use another port".formatted(other.name()));
            }
        }
        return endpoint;
    }

    private static void checkFit(Setting input, Transport transport) {
        Setting tls = input.get("tls");
        if (transport.isEncrypted() && !tls.isPresent()) {
            tls.problem("is missing. Add it, for example: tls: {cert: server.pem, key: server.key}");
        } else if (!transport.isEncrypted() && tls.isPresent()) {
            tls.problem("%s:// is not encrypted. Listen on tls:// or relp+tls://, or remove this key"
                    .formatted(transport.scheme()));
        }
        if (transport.isDatagrams() && input.get("proxy_protocol").isPresent()) {
            input.get("proxy_protocol").problem("is not read from datagrams. Listen on tcp://, or remove this key");
        }
        if (transport.isDatagrams() && input.get("max_connections").isPresent()) {
            input.get("max_connections").note("has no effect, since udp:// has no connections");
        }
    }

    private static Url parse(String url) {
        String[] parts = url.strip().split("://", 2);
        if (parts.length < 2) {
            throw new IllegalArgumentException(
                    "\"%s\" names no transport. Write it like tcp://0.0.0.0:5514".formatted(url));
        }
        return new Url(Values.choice(parts[0], TRANSPORTS), SocketAddresses.parse(parts[1]));
    }

    private static Guards guards(Setting input) {
        Setting allow = input.get("allow");
        Setting proxy = input.get("proxy_protocol");
        return new Guards(
                allow.isPresent()
                        ? networks(allow, "allow: [192.0.2.0/24], or remove the key to allow all")
                        : List.of(),
                proxy.isPresent() ? networks(proxy.get("from"), "proxy_protocol: {from: [192.0.2.1]}") : List.of(),
                input.get("max_connections").integer(DEFAULT_MAX_CONNECTIONS, 1, 10_000_000),
                input.get("rate_limit").value(0L, EndpointSettings::rate));
    }

    private static List<Network> networks(Setting list, String example) {
        if (list.items().isEmpty()) {
            list.problem("needs at least one address or network. Write it like " + example);
        }
        return Network.parseAll(list);
    }

    private static long rate(String text) {
        String[] parts = text.split("/", 2);
        if (parts.length < 2 || !parts[1].strip().matches("(?i)s|sec|second")) {
            throw new IllegalArgumentException("\"%s\" is not bytes a second. Write it like 10MiB/s".formatted(text));
        }
        return Values.size(parts[0], 1, 1024 * Values.GIB);
    }
}
