/**
 * Schema versions: whether a save has one, what a server does with a newer one, and the migrations
 * that bring older ones up to date. Start at {@link dev.saveproof.analyzer.schema.Schemas} and
 * {@link dev.saveproof.analyzer.schema.Migrations}.
 */
package dev.saveproof.analyzer.schema;
