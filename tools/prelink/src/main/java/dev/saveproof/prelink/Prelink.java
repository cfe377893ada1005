package dev.saveproof.prelink;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns the lambdas in a jar of saveproof into plain classes.
 *
 * <p>Java links each lambda when it is first reached, even from a class archive, and a check
 * reaches hundreds. A plain class is simply mapped in with the others.
 */
public final class Prelink {
  private Prelink() {}

  /** Takes the jar, which it changes in place. */
  public static void main(String[] args) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]))) {
      Map<String, ClassNode> classes = new TreeMap<>();
      try (Stream<Path> files = Files.walk(jar.getPath("dev/saveproof"))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
          ClassNode node = new ClassNode();
          new ClassReader(Files.readAllBytes(file)).accept(node, 0);
          classes.put(node.name, node);
        }
      }
      List<ClassNode> all = new ArrayList<>(classes.values());
      for (ClassNode owner : classes.values()) {
        ClassNode host =
            owner.nestHostClass == null
                ? owner
                : Objects.requireNonNull(classes.get(owner.nestHostClass));
        all.addAll(replaceLambdas(owner, host));
      }
      for (ClassNode node : all) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        Files.write(jar.getPath(node.name + ".class"), writer.toByteArray());
      }
    }
  }

  private static List<ClassNode> replaceLambdas(ClassNode owner, ClassNode host) {
    List<ClassNode> made = new ArrayList<>();
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode site
            && site.bsm.getName().equals("metafactory")) {
          LambdaClass lambda = new LambdaClass(owner.name + "$Lambda" + made.size(), site);
          ClassNode node = lambda.write(owner.version);
          // As a member of the nest, it can call the private method that holds the body.
          node.visitNestHost(host.name);
          host.visitNestMember(node.name);
          method.instructions.set(site, lambda.creation());
          made.add(node);
        }
      }
    }
    return made;
  }
}
