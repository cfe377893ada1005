package dev.saveproof.prelink;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class that Java would make for one lambda or method reference. */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String FACTORY = "create";

  private final Type self;
  private final InvokeDynamicInsnNode site;
  private final Type[] captured;
  private final Method constructor;

  LambdaClass(String name, InvokeDynamicInsnNode site) {
    this.site = site;
    self = Type.getObjectType(name);
    captured = Type.getArgumentTypes(site.desc);
    constructor = new Method("<init>", Type.VOID_TYPE, captured);
  }

  /** The instruction that takes the lambda's place. */
  MethodInsnNode creation() {
    return new MethodInsnNode(Opcodes.INVOKESTATIC, self.getInternalName(), FACTORY, site.desc);
  }

  ClassNode write(int version) {
    ClassNode node = new ClassNode();
    String[] implemented = {Type.getReturnType(site.desc).getInternalName()};
    node.visit(
        version,
        ACC_FINAL | ACC_SYNTHETIC,
        self.getInternalName(),
        null,
        OBJECT.getInternalName(),
        implemented);
    writeConstructor(node);
    writeFactory(node);
    writeBody(node);
    return node;
  }

  private void writeConstructor(ClassNode node) {
    GeneratorAdapter code = new GeneratorAdapter(0, constructor, null, null, node);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int i = 0; i < captured.length; i++) {
      node.visitField(ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, "captured" + i, captured[i]);
    }
    code.returnValue();
  }

  private void writeFactory(ClassNode node) {
    GeneratorAdapter code =
        new GeneratorAdapter(ACC_STATIC, new Method(FACTORY, site.desc), null, null, node);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    code.returnValue();
  }

  private void writeBody(ClassNode node) {
    Type erased = (Type) site.bsmArgs[0];
    Handle target = (Handle) site.bsmArgs[1];
    Type actual = (Type) site.bsmArgs[2];
    Type owner = Type.getObjectType(target.getOwner());
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
      wanted.add(0, owner);
    }

    GeneratorAdapter code =
        new GeneratorAdapter(
            ACC_PUBLIC, new Method(site.name, erased.getDescriptor()), null, null, node);
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, "captured" + i, captured[i]);
    }
    for (int i = 0; i < erased.getArgumentCount(); i++) {
      code.loadArg(i);
      convert(code, erased.getArgumentTypes()[i], actual.getArgumentTypes()[i]);
      convert(code, actual.getArgumentTypes()[i], wanted.get(captured.length + i));
    }
    code.visitMethodInsn(
        opcodeOf(target),
        target.getOwner(),
        target.getName(),
        target.getDesc(),
        target.isInterface());
    // A return from a void method drops whatever is left on the stack.
    if (erased.getReturnType().getSort() != Type.VOID) {
      convert(
          code, constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
    }
    code.returnValue();
  }

  private static int opcodeOf(Handle target) {
    return switch (target.getTag()) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
      default -> target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
    };
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    boolean isFromPrimitive = from.getSort() < Type.ARRAY;
    boolean isToPrimitive = to.getSort() < Type.ARRAY;
    if (isFromPrimitive && isToPrimitive) {
      code.cast(from, to);
    } else if (isFromPrimitive) {
      code.valueOf(from);
    } else if (isToPrimitive) {
      code.unbox(to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }
}
