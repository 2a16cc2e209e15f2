package io.logboom.listen;

import io.logboom.config.Network;
import java.net.InetAddress;
import java.util.List;

/**
 * Who may send to an input, and how much.
 *
 * @param allowed empty for everyone
 * @param proxies the addresses whose connections begin with a PROXY header
 * @param bytesPerSecond for each sender's address; 0 for no limit
 */
public record Guards(List<Network> allowed, List<Network> proxies, int maxConnections, long bytesPerSecond) {
    static final String NOT_ALLOWED = "the address is not in allow. Add it, if this sender is yours";

    boolean allows(InetAddress source) {
        return allowed.isEmpty() || Network.anyContains(allowed, source);
    }

    boolean isProxy(InetAddress address) {
        return Network.anyContains(proxies, address);
    }
}
