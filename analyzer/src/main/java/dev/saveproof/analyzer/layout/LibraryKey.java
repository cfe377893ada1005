package dev.saveproof.analyzer.layout;

import dev.saveproof.analyzer.Analysis;
import dev.saveproof.analyzer.index.Site;
import dev.saveproof.analyzer.index.Syntax;
import dev.saveproof.analyzer.library.LibraryLoad;
import dev.saveproof.analyzer.library.LibrarySaves;
import dev.saveproof.analyzer.origin.Origin;
import dev.saveproof.analyzer.origin.Origins;
import dev.saveproof.analyzer.origin.Term;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.grammar.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that has a data library load the save under a key of the game's choosing.
 *
 * @param opening the call that made the library's store, if that is known
 */
record LibraryKey(Site call, DataLibrary library, Term key, @Nullable Term opening) {
  private static final List<DataLibrary> KEYED =
      List.of(DataLibrary.PROFILE_STORE, DataLibrary.PROFILE_SERVICE, DataLibrary.LAPIS);

  static List<LibraryKey> all(Analysis analysis) {
    List<LibraryKey> keys = new ArrayList<>();
    for (LibraryLoad load : LibrarySaves.of(analysis).loads()) {
      if (KEYED.contains(load.library())
          && load.site().node() instanceof Expr.MethodCall call
          && !call.arguments().isEmpty()) {
        Term term = Term.of(load.site());
        Term opening = null;
        for (Origin store : Origins.of(analysis).of(term.at(call.object()))) {
          opening = store.term().node() instanceof Expr.Call ? store.term() : opening;
        }
        keys.add(
            new LibraryKey(load.site(), load.library(), term.at(call.arguments().get(0)), opening));
      }
    }
    return keys;
  }

  /** The store's name, where it is the first argument. */
  @Nullable Term name() {
    List<Expr> arguments = opening == null ? List.of() : Syntax.arguments((Expr) opening.node());
    return opening == null || arguments.isEmpty() ? null : opening.at(arguments.get(0));
  }
}
