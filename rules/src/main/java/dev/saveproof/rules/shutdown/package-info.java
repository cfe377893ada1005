/** Rules about what happens to saves when a server closes. */
package dev.saveproof.rules.shutdown;
