package dev.saveproof.runtime.vm.compiler;

/**
 * The instructions. {@code R[x]} is a register and {@code K[x]} a constant; {@link Instruction}
 * unpacks the operands a, b and c. A "word" is a second array element after the instruction. A
 * count of -1 means all the values up to the end of the last call's results or {@code ...}.
 */
public final class Op {
  /** R[a] = R[b]. */
  public static final int MOVE = 0;

  /** R[a] = nil. */
  public static final int LOAD_NIL = 1;

  /** R[a] = the number in the word, never NaN. */
  public static final int LOAD_NUMBER = 2;

  /** R[a] = K[c], a string or boolean. */
  public static final int LOAD_CONSTANT = 3;

  /** R[a] = the value in the cell R[b]. */
  public static final int GET_CELL = 4;

  /** Stores R[a] in the cell R[b]. */
  public static final int SET_CELL = 5;

  /** R[a] = upvalue b. */
  public static final int GET_UPVALUE = 6;

  /** R[a] = the value in the cell that is upvalue b. */
  public static final int GET_UPVALUE_CELL = 7;

  /** Stores R[a] in the cell that is upvalue b. */
  public static final int SET_UPVALUE_CELL = 8;

  /** R[a] = environment[K[c]]. Here and in the next three, the word is the name's hash. */
  public static final int GET_GLOBAL = 9;

  /** R[a] = R[b][K[c]]. */
  public static final int GET_FIELD = 10;

  /** R[b][K[c]] = R[a]. */
  public static final int SET_FIELD = 11;

  /** R[a], R[a + 1] = R[b][K[c]], R[b]. */
  public static final int METHOD = 12;

  /** R[a] = R[b][R[c]]. */
  public static final int GET_INDEX = 13;

  /** R[b][R[c]] = R[a]. */
  public static final int SET_INDEX = 14;

  /** R[a] = R[b] + R[c], and likewise for the next six. */
  public static final int ADD = 15;

  public static final int SUBTRACT = 16;
  public static final int MULTIPLY = 17;
  public static final int DIVIDE = 18;
  public static final int FLOOR_DIVIDE = 19;
  public static final int MODULO = 20;
  public static final int POWER = 21;

  /** R[a] = R[b] + the number in the word, and likewise, in the same order, for the next six. */
  public static final int ADD_NUMBER = 22;

  public static final int SUBTRACT_NUMBER = 23;
  public static final int MULTIPLY_NUMBER = 24;
  public static final int DIVIDE_NUMBER = 25;
  public static final int FLOOR_DIVIDE_NUMBER = 26;
  public static final int MODULO_NUMBER = 27;
  public static final int POWER_NUMBER = 28;

  /** R[a] = -R[b]. */
  public static final int NEGATE = 29;

  /** R[a] = #R[b]. */
  public static final int LENGTH = 30;

  /** Goes forward to c. */
  public static final int JUMP = 31;

  /** Goes back to c, at a cost of b steps. */
  public static final int LOOP = 32;

  /** Goes to c if R[a] is true. Each test jumps on the opposite if it is {@link #NEGATED}. */
  public static final int IF_TRUTHY = 33;

  public static final int IF_NIL = 34;

  /** Goes to c if R[a] == R[b], and likewise for the next two. */
  public static final int IF_EQUAL = 35;

  public static final int IF_LESS = 36;
  public static final int IF_LESS_EQUAL = 37;

  /** Goes to c if R[a] == K[word]. */
  public static final int IF_EQUAL_CONSTANT = 38;

  /** Goes to c if R[a] == the number in the word, and likewise for the next four. */
  public static final int IF_EQUAL_NUMBER = 39;

  public static final int IF_LESS_NUMBER = 40;
  public static final int IF_LESS_EQUAL_NUMBER = 41;
  public static final int IF_GREATER_NUMBER = 42;
  public static final int IF_GREATER_EQUAL_NUMBER = 43;

  /** Checks the limit R[a], step R[a + 1] and index R[a + 2]; goes to c if there is no turn. */
  public static final int FOR_PREPARE = 44;

  /** Advances the index, and goes back to c at a cost of b steps unless it passed the limit. */
  public static final int FOR_LOOP = 45;

  /**
   * Over a plain table, puts the next entry in the b variables from R[a + 3] and goes to c, or at
   * the end skips two instructions. Otherwise sets up the {@link #CALL} of the generator that
   * follows. The word is the cost in steps.
   */
  public static final int ITERATE = 46;

  /** Unless R[a + 3] is nil, makes it the generator's next key and goes to c. */
  public static final int ITERATE_AGAIN = 47;

  /** Calls R[a] with b - 1 arguments that follow it, and leaves c results from R[a]. */
  public static final int CALL = 48;

  /** Returns c values from R[a]. */
  public static final int RETURN = 49;

  /** Examines the generator, state and key in R[a] to R[a + 2], and goes to c. */
  public static final int ITERATE_PREPARE = 50;

  /** environment[K[c]] = R[a]; the word is the name's hash. */
  public static final int SET_GLOBAL = 51;

  /** R[a] = a cell named K[c] that holds R[a]. */
  public static final int NEW_CELL = 52;

  /** R[a] = a closure of the prototype K[c]. */
  public static final int CLOSURE = 53;

  /** R[a] = a table with room for c elements, and as many fields as the word says. */
  public static final int NEW_TABLE = 54;

  /** R[a] = a table with the fields of the file's record c, and their values from R[b]. */
  public static final int NEW_RECORD = 55;

  /** Stores c values from R[b] in the table R[a], from the index in the word. */
  public static final int SET_LIST = 56;

  /** R[a] = the c values from R[b], joined by {@code ..}. */
  public static final int CONCAT = 57;

  /** R[a] = the c values from R[b], each through {@code tostring}, joined. */
  public static final int INTERPOLATE = 58;

  /** Puts c values of {@code ...} from R[a]. */
  public static final int VARARGS = 59;

  /** Freezes the table R[a]. */
  public static final int FREEZE = 60;

  /**
   * Makes the {@link #CALL} before c, and goes to c, if its callee is sure to be intrinsic b and
   * the case is a usual one. Otherwise the code in between looks the callee up.
   */
  public static final int TRY_INTRINSIC = 61;

  /** The flag that reverses a test. */
  public static final int NEGATED = 0x80;

  /** The count that means "all". */
  public static final int ALL = -1;

  private Op() {}
}
