/**
 * The one facade that the command line, Maven and editors call. The analyzer and the runtime meet
 * only below this package. Start at {@link dev.saveproof.core.Saveproof}.
 */
package dev.saveproof.core;
