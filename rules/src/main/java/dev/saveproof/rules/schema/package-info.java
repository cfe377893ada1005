/** Rules about the versions of a save's layout, and the migrations between them. */
package dev.saveproof.rules.schema;
