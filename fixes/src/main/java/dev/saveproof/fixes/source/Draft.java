package dev.saveproof.fixes.source;

import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Unit;
import dev.saveproof.fixes.Edit;
import dev.saveproof.fixes.Patch;
import dev.saveproof.game.SourceFile;
import dev.saveproof.grammar.Luau;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A patch in the making. */
public final class Draft {
  private final Map<Unit, Editor> editors = new LinkedHashMap<>();

  public Editor in(Site site) {
    return editors.computeIfAbsent(site.unit(), Editor::new);
  }

  /**
   * The finished patch.
   *
   * @throws NoSafeEdit if it is empty, leaves the game's own code, or does not give valid Luau
   */
  public Patch patch(String summary) {
    List<Edit> edits = new ArrayList<>();
    editors.values().forEach(editor -> edits.addAll(editor.edits()));
    NoSafeEdit.unless(!edits.isEmpty(), "there is no place for the edit");
    for (int i = 0; i < edits.size(); i++) {
      Edit edit = edits.get(i);
      NoSafeEdit.unless(
          edit.span().file().ownership() == SourceFile.Ownership.OWN,
          "the edit would have to be made in a library");
      NoSafeEdit.unless(
          edits.stream().limit(i).noneMatch(other -> other.span().overlaps(edit.span())),
          "the edits would overlap");
    }
    for (byte[] source : Edit.apply(edits).values()) {
      NoSafeEdit.unless(Luau.parse(source).error() == null, "the edited script would not parse");
    }
    return new Patch(summary, List.copyOf(edits));
  }
}
