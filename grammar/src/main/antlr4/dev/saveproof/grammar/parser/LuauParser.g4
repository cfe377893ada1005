/*
 * Luau, with its flagged forms and those of definition files.
 *
 * Every decision takes one token. Where two alternatives can start alike the first wins, and loops
 * are greedy (GreedyPredictor). Where a second token is needed, or a name is a keyword only in one
 * place, an action retags the next token before the decision (TokenWindow).
 *
 * No parse tree is kept: actions build the syntax tree on the builders' stacks. `nesting` counts
 * levels at the same points as Luau's own parser, so both refuse the same files.
 */
parser grammar LuauParser;

options {
  tokenVocab = LuauTokens;
  superClass = ParserBase;
  contextSuperClass = RuleStart;
}

chunk
  : statementList EOF
  ;

// Statements

block
@init { int scope = scopes.enter(); }
  : statementList {scopes.leave(scope);}
  ;

statementList
@init { int from = tokens.previousEnd(); int mark = statements.mark(); }
  : (statement ';'? {statements.checkNothingFollowsExit();})* {statements.block(from, mark);}
  ;

statement
@init { int from = ruleStart(); int depth = nesting.enter(); tokens.tagStatementKeyword(); }
@after { nesting.leave(depth); }
  : callOrAssignment
  | 'local' (localFunction[from, Declaring.LOCAL] | variables[from, Declaring.LOCAL])
  | CONST (localFunction[from, Declaring.CONSTANT] | variables[from, Declaring.CONSTANT])
  | functionStatement[from]
  | ifStatement
  | whileLoop
  | forLoop
  | repeatLoop
  | 'do' block 'end' {statements.doBlock(from);}
  | 'return' {int mark = values.mark();} expressionList? {statements.returnValues(from, mark);}
  | 'break' {statements.breakLoop(from);}
  | CONTINUE {statements.continueLoop(from);}
  | typeDeclaration[from]
  | classDeclaration[from, Declaring.CONSTANT]
  | EXPORT {tokens.tagKeyword();} exported[from]
  | DECLARE declaration {statements.typeDeclaration(from);}
  | attributeList {tokens.tagKeyword();} attributedFunction[from]
  ;

exported[int from]
  : typeDeclaration[$from]
  | {exports.checkPlace($from);}
    ( 'local' variables[$from, Declaring.EXPORTED_LOCAL]
    | CONST variables[$from, Declaring.EXPORTED_CONSTANT]
    | localFunction[$from, Declaring.EXPORTED_CONSTANT]
    | classDeclaration[$from, Declaring.EXPORTED_CONSTANT]
    )
  ;

attributedFunction[int from]
  : functionStatement[$from]
  | 'local' localFunction[$from, Declaring.LOCAL]
  | CONST localFunction[$from, Declaring.CONSTANT]
  | EXPORT {exports.checkPlace($from);} localFunction[$from, Declaring.EXPORTED_CONSTANT]
  | DECLARE declaredFunction {statements.typeDeclaration($from);}
  ;

callOrAssignment
@init { int mark = values.mark(); }
  : suffixedExpression
    ( {statements.checkTarget();} (',' suffixedExpression {statements.checkTarget();})*
      '=' {int split = values.mark();} expressionList {statements.assign(mark, split);}
    | {statements.checkTarget(); int operator = tokens.type();}
      ('+=' | '-=' | '*=' | '/=' | '//=' | '%=' | '^=' | '..=')
      expression {statements.compoundAssign(operator);}
    )?
    {statements.callUnlessAssigned(mark);}
  ;

variables[int from, Declaring declaring]
@init { int names = scopes.markPending(); int mark = values.mark(); }
  : binding (',' binding)* ('=' expressionList)? {statements.declare($from, names, mark, $declaring);}
  ;

binding
@init { Word name = tokens.word(); String typeName = null; }
  : NAME
    ( ':' {int first = tokens.index(); typeName = tokens.name();}
      type {typeName = types.plainName(first, typeName);}
    )?
    {scopes.addPending(ruleStart(), name, typeName);}
  ;

localFunction[int from, Declaring declaring]
  : 'function' NAME {statements.declareName($declaring);}
    functionBody[ruleStart(), tokens.previousName(), false] {statements.localFunction($from, $declaring);}
  ;

functionStatement[int from]
@init { int depth = nesting.depth(); boolean isMethod = false; }
  : 'function' NAME {expressions.variable();}
    ('.' NAME {expressions.field(); nesting.enter();})* {nesting.leave(depth);}
    (':' NAME {expressions.field(); isMethod = true;})? {statements.checkTarget();}
    functionBody[ruleStart(), tokens.previousName(), isMethod] {statements.globalFunction($from);}
  ;

ifStatement
@init { int mark = values.mark(); boolean hasElse = false; }
  : 'if' expression 'then' block
    ({nesting.enter();} 'elseif' expression 'then' block)*
    ('else' block {hasElse = true;})?
    'end' {statements.ifStatement(ruleStart(), mark, hasElse);}
  ;

whileLoop
  : 'while' expression 'do' {scopes.enterLoop();} block {scopes.leaveLoop();} 'end'
    {statements.whileLoop(ruleStart());}
  ;

// The condition sees the body's locals.
repeatLoop
@init { int scope = scopes.enter(); }
  : 'repeat' {scopes.enterLoop();} statementList {scopes.leaveLoop();} 'until' expression
    {scopes.leave(scope); statements.repeatLoop(ruleStart());}
  ;

forLoop
@init { int names = scopes.markPending(); int mark = values.mark(); boolean isNumeric = false; }
  : 'for' binding
    ( '=' expression ',' expression (',' expression)? {isNumeric = true;}
    | (',' binding)* 'in' expressionList
    )
    'do' {int scope = scopes.enter(); scopes.declarePending(names, false); scopes.enterLoop();}
    block {scopes.leaveLoop(); scopes.leave(scope);}
    'end' {statements.forLoop(ruleStart(), names, mark, isNumeric);}
  ;

classDeclaration[int from, Declaring declaring]
  : (OPEN {tokens.tagKeyword();})? CLASS NAME {classes.begin(); tokens.tag(EXTENDS);}
    (EXTENDS NAME {expressions.variable();} ('.' NAME {expressions.field();} | index)?)?
    {classes.declare($declaring); classes.tagMember();} (classMember {classes.tagMember();})*
    'end' {classes.finish($from, $declaring);}
  ;

classMember
  : PUBLIC (NAME {classes.field();} (':' type)? | classMethod)
  | classMethod
  ;

classMethod
  : 'function' NAME {classes.methodName();}
    functionBody[ruleStart(), tokens.previousName(), false] {classes.method();}
  ;

// Functions

functionBody[int from, String name, boolean isMethod]
@init { int names = scopes.markPending(); if ($isMethod) scopes.addSelf(); }
  : genericParameters[false]? parameters returnAnnotation?
    {scopes.enterFunction(names, $parameters.isVariadic); int outerHeight = values.enterFunction();}
    statementList 'end'
    {values.leaveFunction(outerHeight); expressions.function($from, $name, $isMethod, names, statements.popBlock());}
  ;

parameters returns [boolean isVariadic]
  : '('
    ( (binding | variadic {$isVariadic = true;})
      ({if ($isVariadic) expect(CLOSE_PAREN);} ',' (binding | variadic {$isVariadic = true;}))*
    )?
    ')'
  ;

variadic
  : '...' (':' {tokens.tagPackName();} (PACK_NAME '...' | type))?
  ;

attributeList
@init { int seen = 0; }
  : (ATTRIBUTE {seen = attributes.add(seen);} | attributeGroup[seen] {seen = $attributeGroup.all;})+
  ;

attributeGroup[int seen] returns [int all]
  : '@[' NAME {$all = attributes.add($seen);} attributeArguments?
    (',' NAME {$all = attributes.add($all);} attributeArguments?)* ']'
  ;

attributeArguments
@init { String name = tokens.previousName(); int mark = values.mark(); values.beginDiscarded(); }
  : arguments {attributes.checkArguments(name, values.take(mark)); values.endDiscarded();}
  ;

// Expressions

expressionList
  : expression (',' expression)*
  ;

// A flat chain, which Operators folds by precedence.
expression
@init { int depth = nesting.enter(); int mark = operators.mark(); }
  : operand
    ( ( '+' | '-' | '*' | '/' | '//' | '%' | '^' | '..'
      | '==' | '~=' | '<' | '<=' | '>' | '>=' | 'and' | 'or'
      ) {operators.binary(mark);}
      operand
    )*
    {operators.finish(mark); nesting.leave(depth);}
  ;

operand
  : (('not' | '-' | '#') {operators.unary();})*
    ( suffixedExpression
    | (NUMBER | INTEGER | STRING | BACKTICK_STRING | 'nil' | 'true' | 'false' | '...') {expressions.literal();}
    | table
    | attributeList? 'function' functionBody[tokens.previousStart(), null, false]
    | ifExpression
    | interpolation
    )
    ('::' type {expressions.cast();})?
  ;

suffixedExpression
@init { int depth = nesting.depth(); }
  : (NAME {expressions.variable();} | group) {tokens.tagInstantiation();}
    ( ( '.' NAME {expressions.field();}
      | {int mark = expressions.beginArguments(tokens.previousEnd());} arguments {expressions.call(mark);}
      | ':' NAME {String name = tokens.previousName(); int at = tokens.previousStart(); tokens.tagInstantiation();}
        instantiation? {int mark = expressions.beginArguments(at);}
        arguments {expressions.methodCall(name, at, mark);}
      | index
      | instantiation {expressions.instantiation();}
      )
      {nesting.enter(); tokens.tagInstantiation();}
    )*
    {nesting.leave(depth);}
  ;

group
  : '(' expression ')' {expressions.group(ruleStart());}
  ;

index
  : '[' expression ']' {expressions.index();}
  ;

arguments
  : '(' (expression (',' expression)*)? ')'
  | table
  | STRING {expressions.literal();}
  ;

instantiation
  : INSTANTIATE typeArguments '>'
  ;

// Each entry leaves a key, which may be absent, and a value.
table
@init { int mark = values.mark(); }
  : '{'
    ( {tokens.tagKey();}
      ( KEY {expressions.key();} '=' expression
      | bracketedKey '=' expression
      | {values.pushAbsent();} expression
      )
      {expectSeparator();} (',' | ';')?
    )*
    '}' {expressions.table(ruleStart(), mark);}
  ;

bracketedKey
  : '[' expression ']'
  ;

ifExpression
@init { int depth = nesting.depth(); int mark = expressions.markBranches(); }
  : 'if' {expressions.branch();} expression 'then' expression
    ({nesting.enter();} 'elseif' {expressions.branch();} expression 'then' expression)*
    'else' expression {expressions.ifElse(mark); nesting.leave(depth);}
  ;

// Luau also lets a new backtick end a hole.
interpolation
@init { int mark = values.mark(); }
  : BACKTICK_BEGIN {expressions.text();} expression
    ((BACKTICK_MIDDLE | BACKTICK_BEGIN) {expressions.text();} expression)*
    BACKTICK_END {expressions.text(); expressions.interpolation(ruleStart(), mark);}
  ;

// Types, which are checked and then dropped

typeDeclaration[int from]
  : TYPE (NAME genericParameters[true]? '=' type | typeFunction) {statements.typeDeclaration($from);}
  ;

typeFunction
@init { int visible = scopes.hideLocals(); values.beginDiscarded(); }
  : 'function' NAME functionBody[ruleStart(), null, false] {values.endDiscarded(); scopes.showLocals(visible);}
  ;

genericParameters[boolean mayHaveDefaults]
@init { TypeChecks.Generics order = types.generics($mayHaveDefaults); }
  : '<' genericParameter[order] (',' genericParameter[order])* '>'
  ;

genericParameter[TypeChecks.Generics order]
  : NAME {$order.check();}
    ( '...' ('=' {tokens.tagPackName();} (typePack | typeList {types.checkUnnamed($typeList.shape);} ')'))?
    | '=' type
    )?
  ;

type
@init { int depth = nesting.depth(); int operator = tokens.type(); }
  : (('|' | '&') {nesting.enter();})? simpleType {nesting.leave(depth);} typeSuffixes[operator]
  ;

typeSuffixes[int leadingOperator]
@init { int depth = nesting.enter(); int seen = TypeChecks.operatorBit($leadingOperator); int parts = 1; }
  : ( {seen = types.checkUnmixed(seen);}
      ('?' | ('|' | '&') simpleType {nesting.leave(depth + 1); nesting.checkTypeLength(++parts);})
    )*
    {nesting.leave(depth);}
  ;

simpleType
@init { nesting.enter(); tokens.tagTypeof(); }
  : NAME ('.' NAME)? typeArguments?
  | 'nil' | 'true' | 'false' | STRING
  | TYPEOF {values.beginDiscarded();} group {values.endDiscarded();}
  | tableType
  | ({types.checkAttributesAllowed();} attributeList)? {nesting.enter();}
    ( typeList ')' {types.checkArrowUnlessSingle($typeList.shape);} arrow?
    | genericParameters[false] typeList ')' arrow
    )
  ;

arrow
  : {nesting.enter();} '->' returnType
  ;

returnAnnotation
@init { int depth = nesting.depth(); }
  : ':' returnType {nesting.leave(depth);}
  ;

// `() -> (A)?` returns an optional, but `() -> (A, B)?` is an optional function.
returnType
@init { nesting.enter(); tokens.tagPackName(); }
  : typeList {types.tagPackEnd($typeList.shape);} (PACK_END | ')' (arrow | typeSuffixes[0]))
  | typePack
  | type
  ;

// Stops before its `)`, which the caller may retag.
typeList returns [TypeChecks.Shape shape = TypeChecks.Shape.EMPTY]
  : '(' (item=typeListItem[$shape] {$shape = $item.after;} (',' item=typeListItem[$shape] {$shape = $item.after;})*)?
    {expect(CLOSE_PAREN);}
  ;

typeListItem[TypeChecks.Shape before] returns [TypeChecks.Shape after]
@init { tokens.tagLabel(); tokens.tagPackName(); }
  : typePack {$after = $before.withTail(); expect(CLOSE_PAREN);}
  | LABEL ':' type {$after = TypeChecks.Shape.NAMED;}
  | type {$after = $before.withType();}
  ;

typePack
  : '...' type
  | PACK_NAME '...'
  ;

typeArguments
  : '<' (typeArgument (',' typeArgument)*)? '>'
  ;

typeArgument
@init { tokens.tagPackName(); }
  : typePack
  | {nesting.enter(); nesting.enter();} typeList {types.tagArgumentPackEnd($typeList.shape);}
    (PACK_END | ')' arrow? typeSuffixes[0])
  | type
  ;

tableType
@init { nesting.enter(); TypeChecks.Fields fields = types.fields(); }
  : '{'
    ( {tokens.tagAccess();} ACCESS? {tokens.tagLabel();}
      ( LABEL ':' {fields.property();} type
      | indexer[fields]
      | {fields.element();} type {expect(CLOSE_BRACE);}
      )
      {expectSeparator();} (',' | ';')?
    )*
    '}'
  ;

indexer[TypeChecks.Fields fields]
  : '[' {$fields.indexer();} type ']' ':' type
  ;

// Definition files

declaration
@init { tokens.tagDeclaredType(); }
  : declaredFunction
  | (CLASS declaredTypeName | EXTERN {tokens.tag(TYPE);} TYPE declaredTypeName {tokens.tag(WITH);} WITH)
    {TypeChecks.Fields fields = types.fields();} declaredMember[fields]* 'end'
  | NAME ':' {types.allowAttributesHere();} type
  ;

declaredTypeName
  : NAME {tokens.tag(EXTENDS);} (EXTENDS NAME)?
  ;

declaredMember[TypeChecks.Fields fields]
@init { tokens.tagAccess(); }
  : ACCESS? NAME ':' type
  | indexer[$fields]
  | attributeList? 'function' NAME '(' NAME {types.checkSelf();} (',' declaredParameters)? ')' returnAnnotation?
  ;

declaredFunction
  : 'function' NAME genericParameters[false]? '(' declaredParameters? ')' returnAnnotation?
  ;

declaredParameters
  : declaredParameter (',' declaredParameter)*
  ;

declaredParameter
  : NAME ':' type
  | '...' ':' {tokens.tagPackName();} (PACK_NAME '...' | type) {expect(CLOSE_PAREN);}
  ;
