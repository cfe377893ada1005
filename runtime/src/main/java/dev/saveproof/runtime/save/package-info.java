/** Ways to name and change the parts of a stored save, whichever user it belongs to. */
package dev.saveproof.runtime.save;
