package dev.saveproof.core.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The frame of a report that is one page, which runs no script and fetches nothing. */
final class HtmlPage {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      %s
      <style>
      %s</style>
      </head>
      <body>
      %s
      </body>
      </html>
      """;

  private HtmlPage() {}

  /** Takes the names of the style sheets that it needs beside the common one. */
  static String of(String command, String game, List<Html> parts, String... styleSheets) {
    StringBuilder styles = new StringBuilder(resource("report.css"));
    for (String name : styleSheets) {
      styles.append(resource(name));
    }
    String brand = "saveproof " + command;
    return PAGE.formatted(
        Html.of("title", game, " - " + brand),
        styles,
        Html.of("main", Html.of("p class=brand", brand), Html.of("h1", game), parts));
  }

  private static String resource(String name) {
    try (InputStream in = HtmlPage.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
