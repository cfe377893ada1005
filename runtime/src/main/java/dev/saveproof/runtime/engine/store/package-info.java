/**
 * Data stores. A script's call ({@link dev.saveproof.runtime.engine.store.DataStoreMembers})
 * becomes a {@link dev.saveproof.runtime.engine.store.Request}, waits for budget in its server's
 * {@link dev.saveproof.runtime.engine.store.StoreClient}, meets its fate in the {@link
 * dev.saveproof.runtime.engine.store.Network}, and acts on the one {@link
 * dev.saveproof.runtime.engine.store.Backend}.
 */
package dev.saveproof.runtime.engine.store;
