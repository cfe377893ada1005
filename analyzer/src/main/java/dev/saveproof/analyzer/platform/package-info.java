/** What Roblox and well-known libraries do, as tables. Depends on nothing else in the analyzer. */
package dev.saveproof.analyzer.platform;
