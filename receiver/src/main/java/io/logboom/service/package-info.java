/** The running service: starts, reloads and stops inputs and outputs in the right order. */
@NullMarked
package io.logboom.service;

import org.jspecify.annotations.NullMarked;
