package io.logboom.config;

import java.net.InetSocketAddress;

/** The {@code admin} setting. {@code named} is false where the config leaves it at the default. */
public record AdminAddress(InetSocketAddress address, boolean named) {
    static AdminAddress read(Setting admin) {
        return new AdminAddress(
                admin.value(SocketAddresses.parse("127.0.0.1:9514"), SocketAddresses::parse), admin.isPresent());
    }
}
