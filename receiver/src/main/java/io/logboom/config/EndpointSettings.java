package io.logboom.config;

import io.logboom.listen.Endpoint;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;

/** Reads where and how an input listens. */
final class EndpointSettings {
    private static final Endpoint PLACEHOLDER = new Endpoint(new InetSocketAddress(0));

    private EndpointSettings() {}

    static Endpoint read(Setting input, List<InputConfig> earlier) {
        Setting listen = input.get("listen");
        Endpoint endpoint = listen.required("listen: tcp://0.0.0.0:5514", EndpointSettings::parse);
        if (endpoint == null) {
            return PLACEHOLDER;
        }
        for (InputConfig other : earlier) {
            if (endpoint.overlaps(other.endpoint())) {
                listen.problem("the input \"%s\" listens there already. Use another port".formatted(other.name()));
            }
        }
        return endpoint;
    }

    private static Endpoint parse(String url) {
        String[] parts = url.strip().split("://", 2);
        if (parts.length < 2) {
            throw new IllegalArgumentException(
                    "\"%s\" names no transport. Write it like tcp://0.0.0.0:5514".formatted(url));
        }
        Values.choice(parts[0], Map.of("tcp", true));
        return new Endpoint(SocketAddresses.parse(parts[1]));
    }
}
