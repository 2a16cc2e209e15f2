/** Sockets: accepts senders and hands their bytes to a lane. */
@NullMarked
package io.logboom.listen;

import org.jspecify.annotations.NullMarked;
