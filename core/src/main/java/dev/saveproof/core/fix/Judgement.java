package dev.saveproof.core.fix;

/** A status, and a phrase that says why. */
record Judgement(FixStatus status, String reason) {
  static Judgement verified(String before, String after) {
    return new Judgement(FixStatus.VERIFIED, before + "; now " + after);
  }

  static Judgement unverified(String reason) {
    return new Judgement(FixStatus.UNVERIFIED, reason);
  }

  static Judgement rejected(String reason) {
    return new Judgement(FixStatus.REJECTED, reason);
  }
}
