/** Fixes of single requests: their protection and their arguments. */
package dev.saveproof.fixes.request;
