/** Reads the config file into the immutable settings of each stage, and reports all its errors in one pass. */
@NullMarked
package io.logboom.config;

import org.jspecify.annotations.NullMarked;
