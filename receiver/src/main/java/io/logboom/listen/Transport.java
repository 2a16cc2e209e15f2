package io.logboom.listen;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.Locale;

/** What a {@code listen} URL can start with. */
public enum Transport {
    TCP,
    TLS,
    UDP,
    RELP,
    RELP_TLS;

    public String scheme() {
        return name().toLowerCase(Locale.ROOT).replace('_', '+');
    }

    public boolean isEncrypted() {
        return this == TLS || this == RELP_TLS;
    }

    public boolean isDatagrams() {
        return this == UDP;
    }

    boolean isRelp() {
        return this == RELP || this == RELP_TLS;
    }

    String url(InetSocketAddress address) {
        return scheme() + "://" + NetUtil.toSocketAddressString(address);
    }
}
