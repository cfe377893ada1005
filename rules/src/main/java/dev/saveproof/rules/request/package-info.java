/** Rules about how single requests are made, and how their failures are handled. */
package dev.saveproof.rules.request;
