/**
 * The rule catalogue. Each rule is one class in its family's package, and depends on the analyzer's
 * facts alone. The build finds the rules by their annotation. Start at {@link
 * dev.saveproof.rules.RuleCatalogue}.
 */
package dev.saveproof.rules;
