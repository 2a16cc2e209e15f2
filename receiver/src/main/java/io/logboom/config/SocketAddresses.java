package io.logboom.config;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/** Reads {@code host:port} without asking the network. */
public final class SocketAddresses {
    private SocketAddresses() {}

    /** A host name other than localhost stays unresolved. */
    public static InetSocketAddress parse(String text) {
        int colon = text.lastIndexOf(':');
        String host = text.substring(0, Math.max(colon, 0));
        String port = text.substring(colon + 1);
        if (colon < 0 || !port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
            throw new IllegalArgumentException(
                    "\"%s\" does not end in a port up to 65535. Write it like 0.0.0.0:5514".formatted(text));
        }
        InetAddress address = host.equalsIgnoreCase("localhost")
                ? InetAddress.getLoopbackAddress()
                : NetUtil.createInetAddressFromIpAddressString(host);
        if (address != null && (host.startsWith("[") || !host.contains(":"))) {
            return new InetSocketAddress(address, Integer.parseInt(port));
        }
        if (!host.matches("[\\w.-]*[A-Za-z][\\w.-]*")) {
            throw new IllegalArgumentException(
                    "\"%s\" is not an address. Use one such as 0.0.0.0, or for IPv6 one in brackets, such as [::]"
                            .formatted(host));
        }
        return InetSocketAddress.createUnresolved(host, Integer.parseInt(port));
    }

    /** Looks the name up, if there is one. */
    public static InetSocketAddress resolve(InetSocketAddress address) throws UnknownHostException {
        return address.isUnresolved()
                ? new InetSocketAddress(InetAddress.getAllByName(address.getHostString())[0], address.getPort())
                : address;
    }
}
