/**
 * Reads the rules' sources at build time, and writes the rule catalogue, each rule's pages and its
 * examples. It depends on JavaParser alone and does not ship. Start at {@link
 * dev.saveproof.ruledocs.RuleDocs}.
 */
package dev.saveproof.ruledocs;
