package dev.saveproof.core.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;

/** Reads reports back. */
final class Sarif {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(Sarif.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json"));

  private Sarif() {}

  /** The one run of a log, which must be valid under the OASIS schema. */
  static JsonNode validRun(String log) throws IOException {
    JsonNode root = new ObjectMapper().readTree(log);
    assertThat(SCHEMA.validate(root)).isEmpty();
    return root.at("/runs/0");
  }
}
