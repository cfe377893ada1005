/** What a rule is, and what it reports. */
package dev.saveproof.analyzer.finding;
