package dev.saveproof.analyzer.receipt;

import dev.saveproof.analyzer.flow.Thing;
import dev.saveproof.analyzer.platform.DataLibrary;
import dev.saveproof.analyzer.platform.Library;
import dev.saveproof.analyzer.value.Atom;
import dev.saveproof.analyzer.value.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the data libraries' methods do for a purchase. */
final class LibraryWrites {
  /** How a method that stores the save at once tells of a failure. */
  enum Failure {
    THROWS,
    REJECTS,
    /** It returns a table whose {@code success} is false. */
    REPORTS
  }

  /** These change what the library holds in memory. */
  private static final Set<String> CHANGES =
      Set.of(
          "Set",
          "Increment",
          "Update",
          "SetMetaTag",
          "write",
          "SetCache",
          "UpdateAsync",
          "update",
          "updateAsync",
          "updateImmutable",
          "updateImmutableAsync");

  /** Through these, ProfileStore and ProfileService tell what has been stored. */
  private static final Set<String> CONFIRMATIONS =
      Set.of("LastSavedData", "OnAfterSave", "MetaTagsLatest", "MetaTagsUpdated");

  private LibraryWrites() {}

  /** The data library that a value comes from. */
  static @Nullable DataLibrary libraryOf(Value value) {
    for (Atom atom : value.atoms()) {
      if (atom instanceof Atom.Named named
          && named.thing() instanceof Thing.External external
          && external.library() == Library.DATA) {
        return DataLibrary.named(external.module());
      }
    }
    return null;
  }

  static boolean changes(String method) {
    return CHANGES.contains(method);
  }

  static boolean confirms(String member) {
    return CONFIRMATIONS.contains(member);
  }

  /** Null for a method that stores nothing, or, like {@code Profile:Save}, only starts to. */
  static @Nullable Failure failureOf(DataLibrary library, String method) {
    if (library == DataLibrary.PROFILE_STORE || library == DataLibrary.PROFILE_SERVICE) {
      return null;
    }
    boolean isDataStore2 = library == DataLibrary.DATA_STORE_2;
    return switch (method) {
      case "SaveAll", "saveAsync" -> Failure.THROWS;
      case "SaveAllAsync", "save" -> Failure.REJECTS;
      case "Save" -> isDataStore2 ? Failure.THROWS : Failure.REPORTS;
      case "SaveAsync" -> isDataStore2 ? Failure.REJECTS : Failure.REPORTS;
      case "Update", "UpdateAsync" ->
          library == DataLibrary.DOCUMENT_SERVICE ? Failure.REPORTS : null;
      default -> null;
    };
  }
}
