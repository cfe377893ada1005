/** What every job shares: how it ends, how it fails, and the threads that it runs on. */
package dev.saveproof.core.support;
