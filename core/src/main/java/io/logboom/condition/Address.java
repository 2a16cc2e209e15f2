package io.logboom.condition;

import io.logboom.bytes.Bytes;
import io.logboom.bytes.Scan;
import java.util.HexFormat;

/** A reused IP address, read in place. IPv4 is held in its mapped form, so a mapped address counts as IPv4. */
public final class Address {
    private static final long MAPPED = 0xFFFFL << 32;
    private static final int IPV4_OFFSET = 96;

    private long high;
    private long low;

    /** Returns false for anything but one address: no zone, port or brackets, and no leading zeros in IPv4. */
    public boolean read(byte[] text, int start, int end) {
        long ipv4 = ipv4(text, start, end);
        high = 0;
        low = MAPPED | ipv4;
        return ipv4 >= 0 || readIpv6(text, start, end);
    }

    /** Negative if it is none. */
    private static long ipv4(byte[] text, int start, int end) {
        long address = 0;
        int at = start;
        for (int part = 0; part < 4; part++) {
            if ((part > 0 && (at == end || text[at++] != '.')) || at == end || !Scan.isDigit(text[at])) {
                return -1;
            }
            int octet = text[at++] - '0';
            while (octet > 0 && octet <= 255 && at < end && Scan.isDigit(text[at])) {
                octet = octet * 10 + text[at++] - '0';
            }
            if (octet > 255) {
                return -1;
            }
            address = address << 8 | octet;
        }
        return at == end ? address : -1;
    }

    private boolean readIpv6(byte[] text, int start, int end) {
        low = 0;
        long beforeGapHigh = 0;
        long beforeGapLow = 0;
        int groups = 0;
        boolean gap = Scan.startsWith(text, start, end, "::");
        int at = gap ? start + 2 : start;
        while (at < end && groups < 8) {
            int first = at;
            int group = 0;
            while (at < end && at - first < 4 && HexFormat.isHexDigit(text[at])) {
                group = group << 4 | HexFormat.fromHexDigit(text[at++]);
            }
            if (at < end && text[at] == '.') {
                long ipv4 = ipv4(text, first, end);
                if (ipv4 < 0) {
                    return false;
                }
                push((int) (ipv4 >>> 16));
                groups++;
                group = (int) ipv4 & 0xFFFF;
                at = end;
            }
            push(group);
            groups++;
            if (at == first || (at < end && (text[at++] != ':' || at == end))) {
                return false;
            }
            if (at < end && text[at] == ':' && !gap) {
                gap = true;
                at++;
                for (int i = groups; i < 8; i++) {
                    push(0);
                }
                beforeGapHigh = high;
                beforeGapLow = low;
                high = 0;
                low = 0;
            }
        }
        high |= beforeGapHigh;
        low |= beforeGapLow;
        return at == end && (gap ? groups < 8 : groups == 8);
    }

    private void push(int group) {
        high = high << 16 | low >>> 48;
        low = low << 16 | group;
    }

    public boolean isIpv4() {
        return high == 0 && low >>> 32 == 0xFFFF;
    }

    /** Clears all but the first bits, counted within the address's own family. */
    public void keepPrefix(int length) {
        int bits = isIpv4() ? IPV4_OFFSET + length : length;
        high &= firstBits(bits);
        low &= firstBits(bits - 64);
    }

    /** Whether it is of the family of {@code network}, and shares its first bits. */
    boolean isIn(Address network, int length) {
        int bits = network.isIpv4() ? IPV4_OFFSET + length : length;
        return isIpv4() == network.isIpv4()
                && ((high ^ network.high) & firstBits(bits)) == 0
                && ((low ^ network.low) & firstBits(bits - 64)) == 0;
    }

    private static long firstBits(int count) {
        return count <= 0 ? 0 : -1L << Math.max(0, 64 - count);
    }

    /** In dotted decimals, or in the short form of RFC 5952. */
    public void appendTo(Bytes out) {
        if (isIpv4()) {
            appendIpv4(out);
        } else {
            appendIpv6(out);
        }
    }

    private void appendIpv4(Bytes out) {
        byte[] target = out.reserve(16);
        int at = out.length();
        for (int shift = 24; shift >= 0; shift -= 8) {
            int octet = (int) (low >>> shift) & 0xFF;
            if (octet >= 100) {
                target[at++] = (byte) ('0' + octet / 100);
            }
            if (octet >= 10) {
                target[at++] = (byte) ('0' + octet / 10 % 10);
            }
            target[at++] = (byte) ('0' + octet % 10);
            target[at++] = '.';
        }
        out.setLength(at - 1);
    }

    private void appendIpv6(Bytes out) {
        int gapEnd = 0;
        int gapLength = 1; // A single zero group is written out.
        for (int i = 0, zeros = 0; i < 8; i++) {
            zeros = group(i) == 0 ? zeros + 1 : 0;
            if (zeros > gapLength) {
                gapLength = zeros;
                gapEnd = i + 1;
            }
        }
        int at = 0;
        while (at < 8) {
            if (at == gapEnd - gapLength) {
                out.append(':');
                out.append(':');
                at = gapEnd;
                continue;
            }
            if (at > 0 && at != gapEnd) {
                out.append(':');
            }
            int group = group(at++);
            for (int shift = (31 - Integer.numberOfLeadingZeros(group | 1)) & ~3; shift >= 0; shift -= 4) {
                out.append(Character.forDigit((group >> shift) & 15, 16));
            }
        }
    }

    private int group(int index) {
        return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index & 3))) & 0xFFFF;
    }
}
