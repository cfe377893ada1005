package dev.saveproof.analyzer.finding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names a rule. The build reads it from the source, with the Javadoc, into the rule catalogue. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface RuleInfo {
  String id();

  Level level();
}
