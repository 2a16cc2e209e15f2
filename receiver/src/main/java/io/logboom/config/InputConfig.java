package io.logboom.config;

import io.logboom.listen.Endpoint;
import io.logboom.route.Route;
import io.logboom.stream.Decoding;

/**
 * One input's settings, in the order in which they act.
 *
 * @param decodingFingerprint equal for inputs that turn the same bytes into the same records
 */
public record InputConfig(
        String name, Endpoint endpoint, Decoding decoding, Zones zones, Route route, String decodingFingerprint) {}
