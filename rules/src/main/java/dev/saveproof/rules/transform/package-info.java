/** Rules about the functions that {@code UpdateAsync} runs. */
package dev.saveproof.rules.transform;
