package dev.saveproof.core.editor;

/** A file that is open in the editor, with the editor's number for this version of it. */
public record Document(int version, Buffer text) {}
