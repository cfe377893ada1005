/**
 * The services besides data stores that saving depends on: players, shutdown, receipts and more.
 */
package dev.saveproof.runtime.engine.service;
