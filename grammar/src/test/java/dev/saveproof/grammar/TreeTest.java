package dev.saveproof.grammar;

import static dev.saveproof.grammar.Trees.all;
import static dev.saveproof.grammar.Trees.chunk;
import static dev.saveproof.grammar.Trees.expression;
import static dev.saveproof.grammar.Trees.sketch;
import static dev.saveproof.grammar.Trees.statements;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saveproof.grammar.tree.Block;
import dev.saveproof.grammar.tree.Expr;
import dev.saveproof.grammar.tree.Local;
import dev.saveproof.grammar.tree.Node;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      textBlock =
          """
          a - b - c ==> Binary(SUBTRACT Binary(SUBTRACT a b) c)
          a .. b .. c ==> Binary(CONCAT a Binary(CONCAT b c))
          a ^ b ^ c ==> Binary(POWER a Binary(POWER b c))
          -a ^ -b * c ==> Binary(MULTIPLY Unary(NEGATE Binary(POWER a Unary(NEGATE b))) c)
          not a == b ==> Binary(EQUAL Unary(NOT a) b)
          a or b and c <= d ==> Binary(OR a Binary(AND b Binary(LESS_EQUAL c d)))
          a ~= b .. c + d // e ==> Binary(NOT_EQUAL a Binary(CONCAT b Binary(ADD c Binary(FLOOR_DIVIDE d e))))
          -#a :: T % b ==> Binary(MODULO Unary(NEGATE Unary(LENGTH Group(a))) b)
          if a then b elseif c then d else e / f ==> IfElse(a b IfElse(c d Binary(DIVIDE e f)))
          a.b[c]:d(e)"f"{} ==> Call(Call(MethodCall(Index(Field(a b) c) d [e]) [Str(f)]) [Table([])])
          f<<T>>(a) ==> Call(f [a])
          f<<T>> ==> Group(f)
          {a, b = c; [d] = ...} ==> Table([Item(null a) Item(Str(b) c) Item(d Varargs())])
          `a{b}c{`d{e}`}` ==> Interpolation([a c ] [b Interpolation([d ] [e])])
          `plain` ==> Str(plain)
          function(a, ...) end ==> Function([a#0] false true null Block([]))
          """)
  void buildsExpressions(String source, String expected) {
    assertThat(sketch(expression(source))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      textBlock =
          """
          local a = a local a = a ==> [Declare([a#0] [a] false) Declare([a#1] [a#0] false)]
          do local a end a() ==> [Do(Block([Declare([a#0] [] false)])) CallStatement(Call(a []))]
          repeat local a until a ==> [Repeat(Block([Declare([a#0] [] false)]) a#0)]
          for i = i, b, c do i = d end ==> [NumericFor(i#0 i b c Block([Assign([i#0] [d])]))]
          for k, v in k do break end ==> [GenericFor([k#0 v#1] [k] Block([Break()]))]
          while a do continue end ==> [While(a Block([Continue()]))]
          if a then elseif b then else return end ==> [If([Clause(a Block([])) Clause(b Block([]))] Block([Return([])]))]
          a, b.c = d a ..= e ==> [Assign([a Field(b c)] [d]) CompoundAssign(CONCAT a e)]
          local function f() return f end ==> [LocalFunction(f#0 Function([] false false f Block([Return([f#0])])) false)]
          function a:b(c) return self end ==> [GlobalFunction(Field(a b) Function([self#0 c#1] true false b Block([Return([self#0])])))]
          export const a = b ==> [Declare([a#0] [b] true)]
          type T = typeof(function(a) end) local b ==> [TypeDeclaration() Declare([b#0] [] false)]
          class A extends B public x function m() end end ==> [ClassDeclaration(A#0 B [x] [Function([] false false m Block([]))] false)]
          type(a) continue() ==> [CallStatement(Call(type [a])) CallStatement(Call(continue []))]
          """)
  void buildsStatementsAndResolvesNames(String source, String expected) {
    assertThat(sketch(statements(source))).isEqualTo(expected);
  }

  @Test
  void spansAreExact() {
    String source = "@native local function f(a) return -(a).b :: T; end --c\r\n--[[d]]";
    var chunk = chunk(source);
    assertThat(all(chunk.main().body(), Node.class))
        .map(node -> source.substring(node.start(), node.end()))
        .containsExactly(
            "@native local function f(a) return -(a).b :: T; end",
            "function f(a) return -(a).b :: T; end",
            "return -(a).b :: T",
            "-(a).b :: T",
            "(a).b :: T",
            "(a).b",
            "(a)",
            "a");
    assertThat(all(chunk.main(), Block.class))
        .map(block -> source.substring(block.start(), block.end()))
        .containsExactly(source, " return -(a).b :: T; ");
    assertThat(chunk.comments())
        .map(comment -> source.substring(comment.start(), comment.end()))
        .containsExactly("--c", "--[[d]]");
    assertThat(((Expr.MethodCall) expression("a : b()")).nameStart()).isEqualTo(11);
  }

  @Test
  void keepsOnlyPlainTypeNames() {
    assertThat(
            all(statements("local a: P, b: P?, c: M.P, d: P<T>, e: 'P'?, f, g: nil"), Local.class))
        .map(Local::typeName)
        .containsExactly("P", "P", null, null, null, null, null);
  }

  @Test
  void resolvesAmongManyLocalsWithClashingHashes() {
    // "Aa" and "BB" have the same hash.
    String many =
        IntStream.range(0, 500).mapToObj(i -> "local v" + i).collect(Collectors.joining(" "));
    String source = "local Aa do local Aa, BB " + many + " f(Aa, BB, v7) end f(Aa, BB, v7)";
    assertThat(all(statements(source), Expr.Call.class))
        .map(call -> sketch(call.arguments()))
        .containsExactly("[Aa#1 BB#2 v7#10]", "[Aa#0 BB v7]");
  }

  @Test
  void sharesNamesBetweenFiles() {
    List<Expr.Global> names =
        all(List.of(expression("coins"), expression("coins")), Expr.Global.class);
    assertThat(names.get(0).name()).isSameAs(names.get(1).name());
  }
}
