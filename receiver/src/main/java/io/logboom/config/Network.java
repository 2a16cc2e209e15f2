package io.logboom.config;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;

/** A range of addresses, written as a CIDR or as one address. */
public record Network(IpSubnetFilterRule rule, int prefixLength) {
    public static Network parse(String text) {
        String[] parts = text.strip().split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        if (address != null && (parts.length == 1 || parts[1].matches("\\d{1,3}"))) {
            int bits = 8 * address.getAddress().length;
            int prefixLength = parts.length == 1 ? bits : Integer.parseInt(parts[1]);
            if (prefixLength <= bits) {
                return new Network(
                        new IpSubnetFilterRule(address, prefixLength, IpFilterRuleType.ACCEPT), prefixLength);
            }
        }
        throw new IllegalArgumentException(
                "\"%s\" is not a network. Use one such as 192.0.2.0/24 or 2001:db8::/32".formatted(text));
    }

    public static boolean anyContains(List<Network> networks, InetAddress address) {
        for (int i = 0; i < networks.size(); i++) {
            if (networks.get(i).contains(address)) {
                return true;
            }
        }
        return false;
    }

    /** The values of a list that are good. The others are reported. */
    static List<Network> parseAll(Setting list) {
        return list.items().stream()
                .map(item -> item.optional(Network::parse))
                .filter(Objects::nonNull)
                .toList();
    }

    public boolean contains(InetAddress address) {
        return rule.matches(new InetSocketAddress(address, 0));
    }
}
